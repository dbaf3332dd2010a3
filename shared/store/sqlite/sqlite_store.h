/* The record store of a data folder: an SQLite database, and a replay file for each row. Any number
 * may be open on one folder, in any process, and readers never hold up the writer. */
#pragma once

#include "shared/store/store.h"

enum { STORE_SCHEMA = 1 };

/* STORE_WRITE makes the database if there is none. One of a newer schema is refused. A call waits
 * up to 5 s for another writer. */
RecordStore *sqlite_store_open(const char *folder, StoreAccess access, Error *error);
/* For a server that is starting: opens it to write, sweeps it, and logs what the sweep found.
 * This store hardly waits for another writer, so its caller must try again. */
RecordStore *sqlite_store_recover(const char *folder, Error *error);

/* The calls below take only a store that one of those two opened. */

/* The path of the record's replay. It is made of the board, the key and the time, and no text. */
bool sqlite_store_replay_path(const RecordStore *store, const Record *record, char out[PATH_SIZE],
                              Error *error);

/* The path of a result's replay. */
bool sqlite_store_result_path(const RecordStore *store, ReplayDigest replay, char out[PATH_SIZE],
                              Error *error);

#define STORE_ORPHANS "orphaned-replays"

/* Counts of files. */
typedef struct {
    size_t deleted;   /* drafts, and replays that their player has since beaten */
    size_t set_aside; /* other replays without a row, which were moved to STORE_ORPHANS */
    size_t restored;  /* moved back from there, since the database now has their records */
    size_t stranded;  /* left in place, since the database has never held a record */
} SweepReport;

/* Clears away what crashes have left. Other servers may be saving meanwhile, and files that no
 * store made are not touched. The report holds what was done even after a failure. */
bool sqlite_store_sweep(RecordStore *store, SweepReport *report, Error *error);
