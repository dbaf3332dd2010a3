/* A copy of a data folder, made while servers may be writing to it. It holds none of them up. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>

typedef struct {
    size_t records, results, bans;
    size_t missing_replays; /* records and results whose replay the original lacks too */
    bool has_key;
} BackupReport;

/* Copies the database as it was at one moment, the replays that it names, the key and the bans.
 * `output` must be new or empty, and a failure leaves it so. `cancelled` is asked between files. */
bool backup_make(const char *data, const char *output, bool (*cancelled)(void),
                 BackupReport *report, Error *error);
