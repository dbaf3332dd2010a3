/* The messages that open and close a connection. protocol/crypto/handshake.h fills in and checks
 * their keys, signatures and proofs. */
#pragma once

#include "protocol/codec/outfit.h"
#include "shared/course/course.h"
#include "shared/crypto/identity.h"
#include "shared/replay/driver.h"

enum {
    EPHEMERAL_SIZE = 32,
    PASSWORD_PROOF_SIZE = 32,
    REASON_SIZE = 256,
    SERVER_ADDRESS_SIZE = 256
};

/* Every later version begins with these fields, so that any server can answer it. */
typedef struct {
    uint16_t version; /* the highest that the client offers */
    uint8_t ephemeral[EPHEMERAL_SIZE];
    uint32_t features; /* since protocol 2 */
} Hello;

/* A public key, and a signature that proves that the sender holds it. */
typedef struct {
    PublicKey key;
    uint8_t signature[SIGNATURE_SIZE];
} Credential;

typedef struct {
    uint8_t ephemeral[EPHEMERAL_SIZE];
    Credential server;
    /* Since protocol 2: */
    Protocol chosen;
    bool has_password;
} Challenge;

typedef struct {
    uint8_t bytes[PASSWORD_PROOF_SIZE];
} PasswordProof;

/* Lets the holder of the same key take its place back after a lost connection. */
typedef struct {
    uint8_t bytes[8];
} ResumeToken;

typedef struct {
    Credential player;
    bool bot, spectator;
    char name[NAME_SIZE];
    char room[NAME_SIZE]; /* empty: the server's first */
    bool has_password;
    PasswordProof password_proof;
    bool has_token;
    ResumeToken token; /* of the last Welcome */
    Outfit outfit;     /* since protocol 2 */
    uint8_t driver;    /* since protocol 2, of a bot: a Driver, or one from a later version */
} Join;

typedef struct {
    uint16_t slot;
    ResumeToken token;
} Welcome;

typedef enum {
    DISCONNECT_OTHER,
    DISCONNECT_VERSION,
    DISCONNECT_FULL,
    DISCONNECT_NAME,
    DISCONNECT_ROOM,
    DISCONNECT_SHUTDOWN,
    DISCONNECT_TAMPERED,
    DISCONNECT_PASSWORD, /* none was given, or a wrong one */
    DISCONNECT_LIMIT,
    DISCONNECT_BANNED,
    DISCONNECT_KICKED,
    DISCONNECT_SLOW,     /* the handshake took too long: another try may succeed */
    DISCONNECT_REDIRECT, /* since protocol 2: the server is closing, and names another */
} DisconnectCause;

/* Where to go on playing. */
typedef struct {
    char address[SERVER_ADDRESS_SIZE];   /* HOST:PORT */
    char websocket[SERVER_ADDRESS_SIZE]; /* the same server's URL, or empty */
    char room[NAME_SIZE];                /* empty: its first */
} Redirect;

/* Why the server is closing the connection. It begins alike in every version. */
typedef struct {
    uint8_t cause; /* a DisconnectCause, or one from a later version */
    char reason[REASON_SIZE];
    Redirect redirect; /* with DISCONNECT_REDIRECT */
} Disconnect;

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_hello(BitStream *bits, Hello *hello);
void serialize_credential(BitStream *bits, Credential *credential);
void serialize_challenge(BitStream *bits, Challenge *challenge);
void serialize_password_proof(BitStream *bits, PasswordProof *proof);
void serialize_join(BitStream *bits, Join *join);
void serialize_disconnect(BitStream *bits, Disconnect *disconnect);
void serialize_welcome(BitStream *bits, Welcome *welcome);
