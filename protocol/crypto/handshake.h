/* The handshake: the signed key exchange that opens a connection, in Hello, Challenge and Join.
 * Each end signs the transcript, so that no signature or proof serves on any other connection. */
#pragma once

#include "protocol/codec/connection_messages.h"
#include "protocol/crypto/packet_cipher.h"
#include "shared/crypto/password.h"

/* What the signatures and the password proofs cover. Protocol 1 covers only the keys. */
typedef struct {
    uint8_t client_ephemeral[EPHEMERAL_SIZE], server_ephemeral[EPHEMERAL_SIZE];
    PublicKey server;
    Protocol offered, chosen;
    bool has_password; /* whether the server has one */
} Transcript;

typedef struct {
    Transcript transcript;
    uint8_t secret[EPHEMERAL_SIZE]; /* the client's, until the challenge has come */
    PublicKey parent; /* on the server: the one that the client has proved, or all zero */
} Handshake;

/* The server's side of every handshake. */
typedef struct {
    const Identity *identity;
    Protocol highest;
    bool has_password;
} HandshakeServer;

/* The client's first step. */
Hello handshake_client_hello(Handshake *handshake, Protocol offer);

/* The server's step. It chooses the highest version and all the features that both ends have.
 * Fails on an ephemeral key that would give a guessable secret. */
bool handshake_challenge(Handshake *handshake, const Hello *hello, HandshakeServer server,
                         Challenge *challenge, PacketCipher *cipher);

/* The client's second step, which sets the credential of `join`. Fails unless the server holds the
 * key that it shows, saw the offer that was made, and chose from it. */
bool handshake_client_finish(Handshake *handshake, const Challenge *challenge,
                             const Identity *player, Join *join, PacketCipher *cipher);

/* Whether the sender of `join` holds the key that it shows. */
bool handshake_verify_join(const Handshake *handshake, const Join *join);

/* Shows that whoever joins on this connection also holds `parent`. */
Credential handshake_prove_parent(const Handshake *handshake, const Identity *parent);
/* Notes the parent's key in the handshake, unless the signature is false. */
bool handshake_accept_parent(Handshake *handshake, const Credential *parent);

/* The client's proof that it knows the password, and the server's check of it. From protocol 2 on,
 * `password` must have been stretched for the server's key, here and below. */
void handshake_add_password(const Handshake *handshake, const Password *password, Join *join);
bool handshake_has_password(const Handshake *handshake, const Password *password, const Join *join);

/* The server's proof in return, and the client's check of it. Guesses can be tested against it
 * offline, so send it only to a client whose own proof was right. */
PasswordProof handshake_server_proof(const Handshake *handshake, const Password *password);
bool handshake_verify_server_proof(const Handshake *handshake, const Password *password,
                                   const PasswordProof *proof);
