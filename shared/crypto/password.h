/* A private server's password, kept as its hash. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

#define PASSWORD_HELP "a file that holds the server's password"

enum { PASSWORD_BYTES_MAX = 256, PASSWORD_DIGEST_SIZE = 32 };

/* All zero for none. */
typedef struct {
    bool set;
    uint8_t digest[PASSWORD_DIGEST_SIZE];
} Password;

/* White space at either end is not part of it. What is left is plain text, and not empty. */
bool password_parse(Password *password, const char *text, Error *error);
/* From a file that holds nothing else. An error names the file. */
bool password_load(Password *password, const char *path, Error *error);
