/* The SQLite store's database connection. Only this folder and its tests include it. */
#pragma once

#include "shared/store/sqlite/sqlite_store.h"

#include <sqlite3.h>

typedef struct {
    RecordStore base;
    sqlite3 *database;
    char path[PATH_SIZE], replays[PATH_SIZE], results[PATH_SIZE];
    sqlite3_stmt *select_members; /* NULL until the database is known to have their table */
    sqlite3_stmt *select_pilot;   /* the same */
    bool has_pilots;              /* as of the last pilots_look */
    int64_t writer;               /* marks this connection's rows in the change feed */
    /* Counting reads the whole index, so the counts are kept until the database changes. */
    struct {
        bool valid;
        int64_t version;
        CourseTotals *items;
        size_t count, capacity;
    } totals;
} SqliteStore;

static inline SqliteStore *sqlite_of(const RecordStore *store)
{
    return (SqliteStore *)store;
}

/* Each error names the database, and gives SQLite's cause. */
bool database_fail(const RecordStore *store, Error *error);
bool database_execute(RecordStore *store, const char *sql, Error *error);
/* NULL on failure. */
sqlite3_stmt *database_prepare(RecordStore *store, const char *sql, Error *error);
/* Releases the statement, and fails if its last step did. */
bool database_finish(RecordStore *store, sqlite3_stmt *statement, Error *error);
/* Steps a statement that yields no rows, and finishes it. */
bool database_run(RecordStore *store, sqlite3_stmt *statement, Error *error);
/* Ends the transaction, if one is open: keeps it if all went well, and says whether it was kept. */
bool database_conclude(RecordStore *store, bool went_well, Error *error);

bool database_has_table(RecordStore *store, const char *name, bool *has, Error *error);

/* A blob of another size leaves `out` as it is. */
void database_read_blob(sqlite3_stmt *row, int column, uint8_t *out, size_t size);
void database_read_name(sqlite3_stmt *row, int column, char out[NAME_SIZE]);

/* Adds the table of teams' members, which release 0.1.0 lacks. */
bool members_open(RecordStore *store, Error *error);
/* Looks for that table, which a server may add at any time. Call it before reading records. */
bool members_exist(RecordStore *store);
/* Fills in the members of a record that was just read, if it is a team's. */
bool members_read(RecordStore *store, Record *record, Error *error);
/* Gives the record's members to the row that was just inserted. */
bool members_write(RecordStore *store, const Record *record, Error *error);

/* The same for `Record.pilot`. */
bool pilots_open(RecordStore *store, Error *error);
/* Call it before reading records. While the table is empty, they cost no more to read. */
void pilots_look(RecordStore *store);
bool pilots_read(RecordStore *store, Record *record, Error *error);
bool pilots_write(RecordStore *store, const Record *record, Error *error);

/* Adds the tables of results, which release 0.1.0 lacks. */
bool results_open(RecordStore *store, Error *error);

/* Adds the tables of entries and changes, and has this connection's changes noted. */
bool entries_open(RecordStore *store, Error *error);

/* Makes the table of names ready for writing, adding the columns that release 0.1.0 lacks. */
bool names_open(RecordStore *store, Error *error);
/* These belong in a transaction. The first folds the names that release 0.1.0 has added. */
bool names_fold_new(RecordStore *store, Error *error);
/* Gives an unowned spelling to the player. If their key owns it already, it adds their parent. */
bool names_claim(RecordStore *store, const char *name, PlayerKeys player, Error *error);

/* The store's RecordStoreOps, from the other files of this folder. */
bool sqlite_records(RecordStore *store, RecordQuery query, RecordVisitor *visit, void *context,
                    Error *error);
bool sqlite_search(RecordStore *store, RecordSearch search, RecordVisitor *visit, void *context,
                   Error *error);
bool sqlite_courses(RecordStore *store, CourseVisitor *visit, void *context, Error *error);
bool sqlite_find(RecordStore *store, int64_t id, Record *record, Error *error);
bool sqlite_replay(RecordStore *store, const Record *record, size_t limit, Bytes *replay,
                   Error *error);
bool sqlite_put_entries(RecordStore *store, const StoreEntry *entries, size_t count, int64_t date,
                        Error *error);
bool sqlite_entries(RecordStore *store, const char *kind, EntryVisitor *visit, void *context,
                    Error *error);
bool sqlite_last_change(RecordStore *store, int64_t *id, Error *error);
bool sqlite_changes(RecordStore *store, int64_t after, ChangeVisitor *visit, void *context,
                    Error *error);
bool sqlite_best(RecordStore *store, const Record *record, uint32_t *time_ms, Error *error);
bool sqlite_submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error);
bool sqlite_remove(RecordStore *store, int64_t id, Error *error);
bool sqlite_owners(RecordStore *store, const char *name, OwnerVisitor *visit, void *context,
                   Error *error);
bool sqlite_free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error);
bool sqlite_add_results(RecordStore *store, NewResult *const *results, size_t count, Error *error);
bool sqlite_results(RecordStore *store, ResultQuery query, ResultVisitor *visit, void *context,
                    Error *error);
bool sqlite_result_replay(RecordStore *store, const StoredResult *result, size_t limit,
                          Bytes *replay, Error *error);
bool sqlite_prune_results(RecordStore *store, const char *room, int64_t before, size_t *removed,
                          Error *error);
