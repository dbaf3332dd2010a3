/* A replay is written before its row and removed after it, so a crash can leave a file without a
 * row, but never a row without its file. */
#include "shared/store/database.h"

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
    if (!statement)
        return false;
    sqlite3_step(statement);
    return database_finish(store, statement, error);
}

static PlayerKeys keys_of(const Submission *submission)
{
    return (PlayerKeys){submission->record.author.key, submission->parent};
}

static bool judge_name(RecordStore *store, const Submission *submission, NameStanding *standing,
                       Error *error)
{
    const char *name = submission->record.author.name;
    NameOwners owners = {0};
    const bool well = store_owners(store, name, &owners, error);
    *standing = name_owners_judge(&owners, name, keys_of(submission));
    name_owners_clear(&owners);
    return well;
}

static bool judge(RecordStore *store, Submission *submission, NameStanding *standing, Error *error)
{
    if (!judge_name(store, submission, standing, error))
        return false;
    sqlite3_stmt *select = prepare_with(
        store,
        "SELECT time_ms FROM records WHERE key = ?2 AND course = ?3 AND physics = ?4 AND bot = ?5",
        &submission->record, error);
    if (!select)
        return false;
    const bool first = sqlite3_step(select) != SQLITE_ROW;
    submission->previous_ms = first ? 0 : (uint32_t)sqlite3_column_int64(select, 0);
    if (*standing == NAME_TAKEN)
        submission->verdict = VERDICT_NAME_TAKEN;
    else if (first || submission->record.time_ms < submission->previous_ms)
        submission->verdict = VERDICT_BEST;
    else
        submission->verdict = VERDICT_NO_BETTER;
    return database_finish(store, select, error);
}

bool store_judge(RecordStore *store, Submission *submission, Error *error)
{
    NameStanding unused = NAME_FREE;
    return judge(store, submission, &unused, error);
}

static bool keep(RecordStore *store, const Submission *submission, Error *error)
{
    const Record *record = &submission->record;
    char path[PATH_SIZE];
    return store_replay_path(store, record, path, error) &&
           fs_write(path, submission->replay.data, submission->replay.size, WRITE_DURABLY, error) &&
           execute_with(store,
                        "REPLACE INTO records (name, key, course, physics, bot, time_ms,"
                        " course_name, hash, date) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
                        record, error);
}

static bool submit(RecordStore *store, Submission *submission, Error *error)
{
    NameStanding standing = NAME_FREE;
    if (!judge(store, submission, &standing, error))
        return false;
    if (submission->verdict == VERDICT_BEST && !submission->replay.data)
        submission->verdict = VERDICT_NO_REPLAY;
    const bool best = submission->verdict == VERDICT_BEST;
    if (best && !keep(store, submission, error))
        return false;
    /* A bot that owns its name need not beat its time to share the name with its parent. */
    return (!best && standing != NAME_OWN) ||
           names_claim(store, submission->record.author.name, keys_of(submission), error);
}

static void remove_replay(const RecordStore *store, Record record, uint32_t time_ms)
{
    char path[PATH_SIZE];
    Error unused;
    record.time_ms = time_ms;
    if (store_replay_path(store, &record, path, &unused))
        fs_remove(path);
}

bool store_submit(RecordStore *store, Submission *const *submissions, size_t count, Error *error)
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

bool store_remove(RecordStore *store, int64_t id, Error *error)
{
    Record record = {0};
    const bool well = database_execute(store, "BEGIN IMMEDIATE", error) &&
                      store_find(store, id, &record, error) &&
                      execute_with(store,
                                   "DELETE FROM records"
                                   " WHERE key = ?2 AND course = ?3 AND physics = ?4 AND bot = ?5",
                                   &record, error);
    if (!database_conclude(store, well, error))
        return false;
    remove_replay(store, record, record.time_ms);
    return true;
}
