/* What the files that make up a Store share. Nothing outside shared/store includes it. */
#pragma once

#include "shared/store/store.h"

#include <sqlite3.h>

struct Store {
    sqlite3 *database;
    char path[PATH_SIZE], replays[PATH_SIZE];
};

/* Each error names the database, and gives SQLite's cause. */
bool database_execute(Store *store, const char *sql, Error *error);
/* NULL on failure. */
sqlite3_stmt *database_prepare(Store *store, const char *sql, Error *error);
/* Releases the statement, and fails if its last step did. */
bool database_finish(Store *store, sqlite3_stmt *statement, Error *error);
/* Ends the transaction, if one is open: keeps it if all went well, and says whether it was kept. */
bool database_conclude(Store *store, bool went_well, Error *error);
