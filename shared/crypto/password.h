/* A private server's password. Only hashes of it are kept. */
#pragma once

#include "shared/crypto/identity.h"

#include <stdint.h>

#define PASSWORD_HELP "a file that holds the server's or the room's password"

enum { PASSWORD_BYTES_MAX = 256, PASSWORD_DIGEST_SIZE = 32 };

/* All zero for none. */
typedef struct {
    bool set;
    uint8_t digest[PASSWORD_DIGEST_SIZE]; /* a fast hash: the key of protocol 1's proof */
    bool stretched;                       /* the next two are set */
    PublicKey server;
    uint8_t key[PASSWORD_DIGEST_SIZE]; /* a slow hash for `server`: the key of later proofs */
} Password;

/* White space at either end is not part of it. What is left is plain text, and not empty. */
bool password_parse(Password *password, const char *text, Error *error);
/* From a file that holds nothing else. An error names the file. */
bool password_load(Password *password, const char *path, Error *error);

/* Key stretching: sets `key` by Argon2id, salted with the server's key. That takes 19 MiB and tens
 * of milliseconds, so keep it off the tick thread and the window's. It does nothing if the password
 * is not set, or was already stretched for this server. It fails only for lack of memory. */
bool password_stretch(Password *password, PublicKey server, Error *error);
