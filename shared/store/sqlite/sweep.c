/* Crash recovery for the replay files. Every server, release 0.1.0 included, writes replays only
 * while it holds the database's write lock. So under that lock, a draft or a replay without a row
 * is nobody's work in progress. */
#include "shared/platform/log.h"
#include "shared/store/sqlite/database.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Keys and bans are written under no lock, so only its age shows that such a draft is dead. */
enum { DRAFT_DEAD_SECONDS = 60 * 60 };

/* A server tries a save again, and has other work meanwhile. */
enum { SERVER_BUSY_TIMEOUT_MS = 100 };

typedef enum { REPLAY_LISTED, REPLAY_BEATEN, REPLAY_ORPHANED } ReplayStanding;

typedef struct {
    RecordStore *store;
    sqlite3_stmt *select_best, *select_result;
    char orphans[PATH_SIZE];
    bool unused;     /* no record has ever been saved in this database */
    bool no_results; /* nor any result */
    bool well;
    SweepReport *report;
    Error *error;
} Sweep;

static bool is_draft(const char *name)
{
    static const char pattern[] = ".draft-XXXXXX";
    return strlen(name) == strlen(pattern) && strncmp(name, pattern, strlen(".draft-")) == 0;
}

/* Fails unless sqlite_store_replay_path would give this very name. */
static bool parse_name(const RecordStore *store, const char *name, Record *record)
{
    char course[COURSE_HASH_TEXT_SIZE];
    char physics[11];
    char board[7];
    char key[KEY_TEXT_SIZE];
    char time_ms[11];
    if (sscanf(name, "%32[0-9a-f]-%10[0-9]-%6[a-z]-%64[0-9a-f]-%10[0-9]", course, physics, board,
               key, time_ms) != 5)
        return false;
    *record = (Record){.physics = (uint32_t)strtoul(physics, NULL, 10),
                       .author.bot = strcmp(board, "bot") == 0,
                       .time_ms = (uint32_t)strtoul(time_ms, NULL, 10)};
    char path[PATH_SIZE];
    return course_hash_parse(&record->course, course) && key_parse(&record->author.key, key) &&
           sqlite_store_replay_path(store, record, path, &(Error){0}) &&
           strcmp(strrchr(path, '/') + 1, name) == 0;
}

/* If the database cannot say, the sweep fails, and the replay counts as listed. */
static ReplayStanding standing_of(Sweep *sweep, Record record)
{
    sqlite3_stmt *select = sweep->select_best;
    sqlite3_bind_blob(select, 1, record.course.bytes, COURSE_HASH_SIZE, SQLITE_TRANSIENT);
    sqlite3_bind_int64(select, 2, record.physics);
    sqlite3_bind_int(select, 3, record.author.bot);
    sqlite3_bind_blob(select, 4, record.author.key.bytes, KEY_SIZE, SQLITE_TRANSIENT);
    const bool has_best = sqlite3_step(select) == SQLITE_ROW;
    const uint32_t best_ms = has_best ? (uint32_t)sqlite3_column_int64(select, 0) : 0;
    if (sqlite3_reset(select) != SQLITE_OK)
        sweep->well = database_fail(sweep->store, sweep->error);
    if (!sweep->well || (has_best && best_ms == record.time_ms))
        return REPLAY_LISTED;
    if (!has_best || best_ms > record.time_ms)
        return REPLAY_ORPHANED;
    char path[PATH_SIZE];
    record.time_ms = best_ms;
    return sqlite_store_replay_path(sweep->store, &record, path, &(Error){0}) && fs_exists(path)
               ? REPLAY_BEATEN
               : REPLAY_ORPHANED;
}

/* It never replaces a file. */
static bool move_into(Sweep *sweep, const FileEntry *entry, const char *folder)
{
    char path[PATH_SIZE];
    sweep->well =
        fs_make_folder(folder, sweep->error) && fs_join(path, folder, entry->name, sweep->error);
    return sweep->well && !fs_exists(path) && rename(entry->path, path) == 0;
}

static bool lock(Sweep *sweep)
{
    sweep->well = sweep->well && database_execute(sweep->store, "BEGIN IMMEDIATE", sweep->error);
    return sweep->well;
}

static void unlock(Sweep *sweep)
{
    sweep->well = database_conclude(sweep->store, sweep->well, sweep->error);
}

/* Whether the file is a draft. */
static bool sweep_draft(Sweep *sweep, const FileEntry *entry)
{
    if (!is_draft(entry->name))
        return false;
    if (lock(sweep)) {
        sweep->report->deleted += remove(entry->path) == 0;
        unlock(sweep);
    }
    return true;
}

static void sweep_replay(void *context, const FileEntry *entry)
{
    Sweep *sweep = context;
    SweepReport *report = sweep->report;
    Record record;
    if (sweep_draft(sweep, entry))
        return;
    /* Nearly all are listed, and those need no lock. */
    if (!sweep->well || !parse_name(sweep->store, entry->name, &record) ||
        standing_of(sweep, record) == REPLAY_LISTED || !lock(sweep))
        return;
    const ReplayStanding standing = standing_of(sweep, record);
    if (standing == REPLAY_BEATEN)
        report->deleted += remove(entry->path) == 0;
    else if (standing == REPLAY_ORPHANED && sweep->unused)
        report->stranded++;
    else if (standing == REPLAY_ORPHANED)
        report->set_aside += move_into(sweep, entry, sweep->orphans);
    unlock(sweep);
}

static void restore_orphan(void *context, const FileEntry *entry)
{
    Sweep *sweep = context;
    Record record;
    if (!sweep->well || !parse_name(sweep->store, entry->name, &record) || !lock(sweep))
        return;
    if (standing_of(sweep, record) == REPLAY_LISTED && sweep->well)
        sweep->report->restored += move_into(sweep, entry, sqlite_of(sweep->store)->replays);
    unlock(sweep);
}

/* If the database cannot say, the sweep fails, and the replay counts as listed. */
static bool has_result(Sweep *sweep, ReplayDigest digest)
{
    sqlite3_stmt *select = sweep->select_result;
    sqlite3_bind_blob(select, 1, digest.bytes, sizeof digest.bytes, SQLITE_TRANSIENT);
    const bool listed = sqlite3_step(select) == SQLITE_ROW;
    if (sqlite3_reset(select) != SQLITE_OK)
        sweep->well = database_fail(sweep->store, sweep->error);
    return listed || !sweep->well;
}

static void sweep_result(void *context, const FileEntry *entry)
{
    Sweep *sweep = context;
    ReplayDigest digest;
    if (sweep_draft(sweep, entry) || !sweep->well || !replay_digest_parse(entry->name, &digest) ||
        has_result(sweep, digest) || !lock(sweep))
        return;
    const bool orphaned = !has_result(sweep, digest);
    if (orphaned && sweep->unused && sweep->no_results)
        sweep->report->stranded++;
    else if (orphaned)
        sweep->report->set_aside += move_into(sweep, entry, sweep->orphans);
    unlock(sweep);
}

static void restore_result(void *context, const FileEntry *entry)
{
    Sweep *sweep = context;
    ReplayDigest digest;
    if (!sweep->well || !replay_digest_parse(entry->name, &digest) || !lock(sweep))
        return;
    if (has_result(sweep, digest) && sweep->well)
        sweep->report->restored += move_into(sweep, entry, sqlite_of(sweep->store)->results);
    unlock(sweep);
}

static bool sweep_results(Sweep *sweep)
{
    sweep->select_result =
        database_prepare(sweep->store, "SELECT 1 FROM results WHERE replay = ?1", sweep->error);
    if (!sweep->select_result)
        return false;
    fs_list(sweep->orphans, REPLAY_SUFFIX, restore_result, sweep);
    fs_list(sqlite_of(sweep->store)->results, "", sweep_result, sweep);
    sqlite3_finalize(sweep->select_result);
    return sweep->well;
}

static void sweep_old_draft(void *context, const FileEntry *entry)
{
    Sweep *sweep = context;
    if (is_draft(entry->name) && entry->modified < (double)time(NULL) - DRAFT_DEAD_SECONDS)
        sweep->report->deleted += remove(entry->path) == 0;
}

static bool check_unused(Sweep *sweep, const char *table, bool *unused)
{
    sqlite3_stmt *select = database_prepare(
        sweep->store, "SELECT 1 FROM sqlite_sequence WHERE name = ?1", sweep->error);
    if (!select)
        return false;
    sqlite3_bind_text(select, 1, table, -1, SQLITE_STATIC);
    *unused = sqlite3_step(select) != SQLITE_ROW;
    return database_finish(sweep->store, select, sweep->error);
}

bool sqlite_store_sweep(RecordStore *store, SweepReport *report, Error *error)
{
    *report = (SweepReport){0};
    Sweep sweep = {.store = store, .well = true, .report = report, .error = error};
    char folder[PATH_SIZE];
    fs_parent(folder, sqlite_of(store)->path);
    if (!fs_join(sweep.orphans, folder, STORE_ORPHANS, error) ||
        !check_unused(&sweep, "records", &sweep.unused) ||
        !check_unused(&sweep, "results", &sweep.no_results))
        return false;
    sweep.select_best = database_prepare(
        store,
        "SELECT time_ms FROM records WHERE course = ?1 AND physics = ?2 AND bot = ?3 AND key = ?4",
        error);
    if (!sweep.select_best)
        return false;
    fs_list(sweep.orphans, REPLAY_SUFFIX, restore_orphan, &sweep);
    fs_list(sqlite_of(store)->replays, "", sweep_replay, &sweep);
    fs_list(folder, "", sweep_old_draft, &sweep);
    sqlite3_finalize(sweep.select_best);
    return sweep.well && sweep_results(&sweep);
}

static void sweep_and_log(RecordStore *store, const char *folder)
{
    SweepReport report;
    Error error;
    if (!sqlite_store_sweep(store, &report, &error))
        log_line("warning: what crashes left in %s was not swept up: %s", folder, error.text);
    if (report.stranded > 0)
        log_line("warning: %s/records.db is new or empty, but there are replays beside it (%zu): "
                 "the boards start empty and every name is free. To get them back, stop the "
                 "server and restore records.db from a backup",
                 folder, report.stranded);
    if (report.deleted > 0)
        log_line("records: deleted drafts and beaten replays that a crash left (%zu)",
                 report.deleted);
    if (report.set_aside > 0)
        log_line("records: moved replays that have no record to %s/" STORE_ORPHANS " (%zu)", folder,
                 report.set_aside);
    if (report.restored > 0)
        log_line("records: took back replays whose records have returned (%zu)", report.restored);
}

RecordStore *sqlite_store_recover(const char *folder, Error *error)
{
    RecordStore *store = sqlite_store_open(folder, STORE_WRITE, error);
    if (!store)
        return NULL;
    sqlite3_busy_timeout(sqlite_of(store)->database, SERVER_BUSY_TIMEOUT_MS);
    sweep_and_log(store, folder);
    return store;
}
