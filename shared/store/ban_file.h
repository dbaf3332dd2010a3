/* A ban file: the JSON in which release 0.1.0 kept a ban, and which a host may have edited. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

enum { BAN_REASON_SIZE = 161, BAN_FILE_TARGET_SIZE = 128 };

typedef struct {
    char target[BAN_FILE_TARGET_SIZE]; /* as it is written, and not checked */
    char reason[BAN_REASON_SIZE];
    int64_t expires; /* seconds since 1970; 0 for never */
} BanFile;

/* An error does not name the file. */
bool ban_file_read(BanFile *ban, const char *path, Error *error);
