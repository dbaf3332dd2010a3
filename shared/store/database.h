/* What the files that make up a RecordStore share. Nothing outside shared/store includes it. */
#pragma once

#include "shared/store/store.h"

#include <sqlite3.h>

struct RecordStore {
    sqlite3 *database;
    char path[PATH_SIZE], replays[PATH_SIZE];
};

/* Each error names the database, and gives SQLite's cause. */
bool database_execute(RecordStore *store, const char *sql, Error *error);
/* NULL on failure. */
sqlite3_stmt *database_prepare(RecordStore *store, const char *sql, Error *error);
/* Releases the statement, and fails if its last step did. */
bool database_finish(RecordStore *store, sqlite3_stmt *statement, Error *error);
/* Ends the transaction, if one is open: keeps it if all went well, and says whether it was kept. */
bool database_conclude(RecordStore *store, bool went_well, Error *error);

/* Makes the table of names ready for writing, adding the columns that release 0.1.0 lacks. */
bool names_open(RecordStore *store, Error *error);
/* These belong in a transaction. The first folds the names that release 0.1.0 has added. */
bool names_fold_new(RecordStore *store, Error *error);
/* Gives an unowned spelling to the player. Of one that is their key's, it notes the parent. */
bool names_claim(RecordStore *store, const char *name, PlayerKeys player, Error *error);
