#include "shared/store/sqlite/database.h"

#include "shared/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x48575352, /* "HWSR" */
    BUSY_TIMEOUT_MS = 5000,
};

/* Entry N takes a database from schema N to N + 1. Released entries never change. */
static const char *const migrations[STORE_SCHEMA] = {
    "CREATE TABLE names ("
    " name TEXT PRIMARY KEY,"
    " key BLOB NOT NULL CHECK (length(key) = 32)"
    ") STRICT, WITHOUT ROWID;"
    "CREATE TABLE records ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " course BLOB NOT NULL CHECK (length(course) = 16),"
    " physics INTEGER NOT NULL,"
    " bot INTEGER NOT NULL CHECK (bot IN (0, 1)),"
    " key BLOB NOT NULL CHECK (length(key) = 32),"
    " time_ms INTEGER NOT NULL,"
    " name TEXT NOT NULL,"
    " course_name TEXT NOT NULL,"
    " hash INTEGER NOT NULL,"
    " date INTEGER NOT NULL,"
    " UNIQUE (course, physics, bot, key)"
    ") STRICT;"
    "CREATE INDEX boards ON records (course, physics, bot, time_ms);",
};

bool database_fail(const RecordStore *store, Error *error)
{
    return error_set(error, "%s: %s", sqlite_of(store)->path,
                     sqlite3_errmsg(sqlite_of(store)->database));
}

bool database_execute(RecordStore *store, const char *sql, Error *error)
{
    return sqlite3_exec(sqlite_of(store)->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(store, error);
}

sqlite3_stmt *database_prepare(RecordStore *store, const char *sql, Error *error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(sqlite_of(store)->database, sql, -1, &statement, NULL) != SQLITE_OK)
        database_fail(store, error);
    return statement;
}

bool database_finish(RecordStore *store, sqlite3_stmt *statement, Error *error)
{
    return sqlite3_finalize(statement) == SQLITE_OK || database_fail(store, error);
}

bool database_run(RecordStore *store, sqlite3_stmt *statement, Error *error)
{
    sqlite3_step(statement);
    return database_finish(store, statement, error);
}

bool database_conclude(RecordStore *store, bool went_well, Error *error)
{
    if (went_well && database_execute(store, "COMMIT", error))
        return true;
    if (!sqlite3_get_autocommit(sqlite_of(store)->database))
        sqlite3_exec(sqlite_of(store)->database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

bool database_has_table(RecordStore *store, const char *name, bool *has, Error *error)
{
    sqlite3_stmt *select = database_prepare(
        store, "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?1", error);
    if (!select)
        return false;
    sqlite3_bind_text(select, 1, name, -1, SQLITE_STATIC);
    *has = sqlite3_step(select) == SQLITE_ROW;
    return database_finish(store, select, error);
}

void database_read_blob(sqlite3_stmt *row, int column, uint8_t *out, size_t size)
{
    const void *blob = sqlite3_column_blob(row, column);
    if (blob && (size_t)sqlite3_column_bytes(row, column) == size)
        memcpy(out, blob, size);
}

void database_read_name(sqlite3_stmt *row, int column, char out[NAME_SIZE])
{
    const unsigned char *text = sqlite3_column_text(row, column);
    text_copy(out, NAME_SIZE, text ? (const char *)text : "");
}

/* Gives 0 for a database that is still empty. */
static bool read_schema(RecordStore *store, int *schema, Error *error)
{
    sqlite3_stmt *select =
        database_prepare(store,
                         "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
                         " FROM pragma_user_version, pragma_application_id",
                         error);
    if (!select)
        return false;
    sqlite3_step(select);
    *schema = sqlite3_column_int(select, 0);
    const bool ours = sqlite3_column_int(select, 1) == APPLICATION_ID && *schema > 0;
    const bool empty = *schema == 0 && sqlite3_column_int(select, 2) == 0;
    if (!database_finish(store, select, error))
        return false;
    if (!ours && !empty)
        return error_set(error, "%s: it is another program's database", sqlite_of(store)->path);
    return *schema <= STORE_SCHEMA ||
           error_set(
               error,
               "%s: its schema is version %d, and this Hawser knows up to %d: use a newer one",
               sqlite_of(store)->path, *schema, STORE_SCHEMA);
}

static bool migrate(RecordStore *store, Error *error)
{
    int schema = 0;
    /* Read again under the lock: another server may be starting too. */
    bool well =
        database_execute(store, "BEGIN IMMEDIATE", error) && read_schema(store, &schema, error);
    for (; well && schema < STORE_SCHEMA; schema++)
        well = database_execute(store, migrations[schema], error);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, STORE_SCHEMA);
    return database_conclude(store, well && database_execute(store, stamp, error), error);
}

static bool open_to_write(RecordStore *store, int schema, Error *error)
{
    return fs_make_folder(sqlite_of(store)->replays, error) &&
           database_execute(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error) &&
           (schema >= STORE_SCHEMA || migrate(store, error)) && names_open(store, error) &&
           members_open(store, error) && pilots_open(store, error) && results_open(store, error) &&
           entries_open(store, error);
}

/* SQLite reads a write-ahead log through an index file beside it, which it cannot make in a
 * read-only folder. No server has such a database open, or the index would be there. */
static int connect_to_read(RecordStore *store)
{
    char side_file[PATH_SIZE + 8];
    snprintf(side_file, sizeof side_file, "%s-shm", sqlite_of(store)->path);
    char folder[PATH_SIZE];
    fs_parent(folder, sqlite_of(store)->path);
    if (fs_exists(side_file) || access(folder, W_OK) == 0)
        return sqlite3_open_v2(sqlite_of(store)->path, &sqlite_of(store)->database,
                               SQLITE_OPEN_READONLY, NULL);

    /* A log that was copied too is indexed in memory, which needs the exclusive mode. */
    snprintf(side_file, sizeof side_file, "%s-wal", sqlite_of(store)->path);
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "file:");
    for (const char *letter = sqlite_of(store)->path; *letter; letter++)
        sqlite3_str_appendf(text, "%%%02x", (unsigned char)*letter);
    sqlite3_str_appendall(text, fs_exists(side_file) ? "?vfs=unix-none" : "?immutable=1");
    char *uri = sqlite3_str_finish(text);
    const int status = sqlite3_open_v2(uri, &sqlite_of(store)->database,
                                       SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(uri);
    return status != SQLITE_OK ? status
                               : sqlite3_exec(sqlite_of(store)->database,
                                              "PRAGMA locking_mode = EXCLUSIVE", NULL, NULL, NULL);
}

static bool has_content(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && facts.st_size > 0;
}

/* SQLite deletes the log of an empty database, and the log may hold the only copy of records. */
static bool check_log(const RecordStore *store, Error *error)
{
    char log[PATH_SIZE + 8];
    snprintf(log, sizeof log, "%s-wal", sqlite_of(store)->path);
    return !has_content(log) || has_content(sqlite_of(store)->path) ||
           error_set(error,
                     "%s: it is empty or missing, and opening it would destroy the records in "
                     "records.db-wal: put the database back, or move records.db-wal away",
                     sqlite_of(store)->path);
}

static bool open_database(RecordStore *store, StoreAccess access, Error *error)
{
    if (!check_log(store, error))
        return false;
    if (access == STORE_READ && !fs_exists(sqlite_of(store)->path))
        return error_set(error, "%s: there is no such file: give a server's --data folder",
                         sqlite_of(store)->path);
    if ((access == STORE_READ
             ? connect_to_read(store)
             : sqlite3_open(sqlite_of(store)->path, &sqlite_of(store)->database)) != SQLITE_OK)
        return database_fail(store, error);
    sqlite3_busy_timeout(sqlite_of(store)->database, BUSY_TIMEOUT_MS);
    int schema = 0;
    if (!read_schema(store, &schema, error))
        return false;
    if (access == STORE_WRITE)
        return open_to_write(store, schema, error);
    return schema == STORE_SCHEMA ||
           error_set(error, "%s: start hawser-server on it once, to bring it up to date",
                     sqlite_of(store)->path);
}

static void close_store(RecordStore *store)
{
    sqlite3_finalize(sqlite_of(store)->select_members);
    sqlite3_finalize(sqlite_of(store)->select_pilot);
    sqlite3_close(sqlite_of(store)->database);
    free(sqlite_of(store)->totals.items);
    free(store);
}

RecordStore *sqlite_store_open(const char *folder, StoreAccess access, Error *error)
{
    static const RecordStoreOps ops = {
        .records = sqlite_records,
        .search = sqlite_search,
        .courses = sqlite_courses,
        .find = sqlite_find,
        .best = sqlite_best,
        .replay = sqlite_replay,
        .owners = sqlite_owners,
        .free_name = sqlite_free_name,
        .submit = sqlite_submit,
        .remove = sqlite_remove,
        .add_results = sqlite_add_results,
        .results = sqlite_results,
        .result_replay = sqlite_result_replay,
        .put_entries = sqlite_put_entries,
        .entries = sqlite_entries,
        .last_change = sqlite_last_change,
        .changes = sqlite_changes,
        .prune_results = sqlite_prune_results,
        .close = close_store,
    };
    SqliteStore *sqlite = allocate(1, sizeof *sqlite);
    sqlite->base.ops = &ops;
    if (fs_join(sqlite->path, folder, "records.db", error) &&
        fs_join(sqlite->replays, folder, "replays", error) &&
        fs_join(sqlite->results, folder, "results", error) &&
        open_database(&sqlite->base, access, error))
        return &sqlite->base;
    close_store(&sqlite->base);
    return NULL;
}
