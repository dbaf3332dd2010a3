/* Saving and removing records. A replay is written before its row and removed after it, so a crash
 * can leave a file without a row, but never a row without its file. */
#include "shared/store/sqlite/database.h"

/* Prepares `sql` with the record's fields as its parameters, as far as it has any:
 * ?1 name, ?2 key, ?3 course, ?4 physics, ?5 bot, ?6 time_ms, ?7 course_name, ?8 hash, ?9 date. */
static sqlite3_stmt *prepare_with(RecordStore *store, const char *sql, const Record *record,
                                  Error *error)
{
    sqlite3_stmt *statement = database_prepare(store, sql, error);
    if (!statement)
        return NULL;
    sqlite3_bind_text(statement, 1, record->author.name, -1, SQLITE_STATIC);
    sqlite3_bind_blob(statement, 2, record->author.key.bytes, KEY_SIZE, SQLITE_STATIC);
    sqlite3_bind_blob(statement, 3, record->course.bytes, COURSE_HASH_SIZE, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 4, record->physics);
    sqlite3_bind_int(statement, 5, record->author.bot);
    sqlite3_bind_int64(statement, 6, record->time_ms);
    sqlite3_bind_text(statement, 7, record->course_name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 8, (int64_t)record->hash);
    sqlite3_bind_int64(statement, 9, record->author.date);
    return statement;
}

static bool execute_with(RecordStore *store, const char *sql, const Record *record, Error *error)
{
    sqlite3_stmt *statement = prepare_with(store, sql, record, error);
    return statement && database_run(store, statement, error);
}

bool sqlite_best(RecordStore *store, const Record *record, uint32_t *time_ms, Error *error)
{
    sqlite3_stmt *select = prepare_with(
        store,
        "SELECT time_ms FROM records WHERE key = ?2 AND course = ?3 AND physics = ?4 AND bot = ?5",
        record, error);
    if (!select)
        return false;
    *time_ms = sqlite3_step(select) == SQLITE_ROW ? (uint32_t)sqlite3_column_int64(select, 0) : 0;
    return database_finish(store, select, error);
}

/* REPLACE would not run the trigger that removes a team's members. */
static bool delete_row(RecordStore *store, const Record *record, Error *error)
{
    return execute_with(
        store, "DELETE FROM records WHERE key = ?2 AND course = ?3 AND physics = ?4 AND bot = ?5",
        record, error);
}

static bool keep(RecordStore *store, const Submission *submission, Error *error)
{
    const Record *record = &submission->record;
    char path[PATH_SIZE];
    return sqlite_store_replay_path(store, record, path, error) &&
           fs_write(path, submission->replay.data, submission->replay.size, WRITE_DURABLY, error) &&
           (submission->previous_ms == 0 || delete_row(store, record, error)) &&
           execute_with(store,
                        "REPLACE INTO records (name, key, course, physics, bot, time_ms,"
                        " course_name, hash, date) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
                        record, error) &&
           pilots_write(store, record, error) && members_write(store, record, error);
}

static bool submit(RecordStore *store, Submission *submission, Error *error)
{
    bool claims_name[SEATS_MAX] = {false};
    bool well = store_settle(store, submission, claims_name, error) &&
                (submission->verdict != VERDICT_BEST || keep(store, submission, error));
    for (int seat = 0; well && seat < record_player_count(&submission->record); seat++) {
        const NameOwner player = submission_player(submission, seat);
        well = !claims_name[seat] || names_claim(store, player.name, player.keys, error);
    }
    return well;
}

/* Call it after the commit that dropped the row. Since then another server may have saved the same
 * time for the same player, under the same file name. So this looks again, under the write lock.
 * A file that it cannot remove now is left to the next sweep. */
static void remove_replay(RecordStore *store, Record record, uint32_t time_ms)
{
    char path[PATH_SIZE];
    Error unused;
    uint32_t best_ms = 0;
    record.time_ms = time_ms;
    if (database_execute(store, "BEGIN IMMEDIATE", &unused) &&
        sqlite_best(store, &record, &best_ms, &unused) && best_ms != time_ms &&
        sqlite_store_replay_path(store, &record, path, &unused))
        fs_remove(path);
    database_conclude(store, false, &unused);
}

bool sqlite_submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error)
{
    bool well = database_execute(store, "BEGIN IMMEDIATE", error) && names_fold_new(store, error);
    for (size_t i = 0; well && i < count; i++)
        well = submit(store, submissions[i], error);
    if (!database_conclude(store, well, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (submissions[i]->verdict == VERDICT_BEST && submissions[i]->previous_ms != 0)
            remove_replay(store, submissions[i]->record, submissions[i]->previous_ms);
    return true;
}

bool sqlite_remove(RecordStore *store, int64_t id, Error *error)
{
    Record record = {0};
    const bool well = database_execute(store, "BEGIN IMMEDIATE", error) &&
                      store_find(store, id, &record, error) && delete_row(store, &record, error);
    if (!database_conclude(store, well, error))
        return false;
    remove_replay(store, record, record.time_ms);
    return true;
}
