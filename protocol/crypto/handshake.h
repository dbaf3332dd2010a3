/* The signed key exchange that opens a connection: Hello, Challenge, Join. Each end signs both
 * ephemeral keys and the server's own, so that no signature serves on any other connection. */
#pragma once

#include "protocol/codec/message.h"
#include "protocol/crypto/packet_cipher.h"
#include "shared/crypto/password.h"

/* What the signatures cover. */
typedef struct {
    uint8_t client_ephemeral[EPHEMERAL_SIZE], server_ephemeral[EPHEMERAL_SIZE];
    PublicKey server;
} Transcript;

typedef struct {
    Transcript transcript;
    uint8_t secret[EPHEMERAL_SIZE]; /* the client's, until the challenge has come */
    PublicKey parent; /* on the server: the one that the client has proved, or all zero */
} Handshake;

Error handshake_mismatch(uint16_t server_version, uint16_t client_version);

/* The client's first step. */
Hello handshake_client_hello(Handshake *handshake);

/* The server's. Fails on an ephemeral key that would give a guessable secret. */
bool handshake_challenge(Handshake *handshake, const Hello *hello, const Identity *server,
                         Challenge *challenge, PacketCipher *cipher);

/* The client's second: it sets the key and signature of `join`. Fails unless the server holds the
 * key that it shows. */
bool handshake_client_finish(Handshake *handshake, const Challenge *challenge,
                             const Identity *player, Join *join, PacketCipher *cipher);

/* Whether the sender of `join` holds the key that it shows. */
bool handshake_verify_join(const Handshake *handshake, const Join *join);

/* After handshake_client_finish: shows that whoever joins on this connection also holds `parent`.
 */
Credential handshake_prove_parent(const Handshake *handshake, const Identity *parent);
/* Notes the parent's key in the handshake, unless the signature is false. */
bool handshake_accept_parent(Handshake *handshake, const Credential *parent);

/* After handshake_client_finish: shows knowledge of the password, in a way that serves on no other
 * connection. */
void handshake_add_password(const Handshake *handshake, const Password *password, Join *join);
bool handshake_has_password(const Handshake *handshake, const Password *password, const Join *join);
