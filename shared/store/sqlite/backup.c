/* The copy is built in a draft folder inside the output, and moved up once it is whole. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for syncfs
#include "shared/store/sqlite/backup.h"

#include "shared/base/memory.h"
#include "shared/store/entry_kinds.h"
#include "shared/store/sqlite/database.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROUNDS_MAX = 50, OPEN_FOLDERS_MAX = 8 };

static const char draft_prefix[] = ".draft-";
/* The database comes last: a folder that has it has everything. */
static const char *const parts[] = {"replays", "results", "bans", "server.key", "records.db"};

typedef struct {
    const char *data, *output;
    char draft[PATH_SIZE];
    char spares[PATH_SIZE]; /* the replays of the round before */
    RecordStore *source, *copy;
    bool (*cancelled)(void);
    bool outdated; /* a record of this round's database was beaten or removed meanwhile */
    bool failed;
    BackupReport *report;
    Error *error;
} Backup;

static bool refuse(const Backup *backup, const char *path)
{
    return error_set(backup->error, "%s: %s", path, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

static void remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
}

typedef enum { COPY_DONE, COPY_ABSENT, COPY_FAILED } CopyOutcome;

static CopyOutcome copy_file(Backup *backup, const char *from, const char *to)
{
    if (backup->cancelled()) {
        error_set(backup->error, "interrupted: no backup was made");
        return COPY_FAILED;
    }
    Bytes bytes;
    if (!fs_read(from, REPLAY_BYTES_MAX, &bytes, backup->error))
        return fs_exists(from) ? COPY_FAILED : COPY_ABSENT;
    const bool written = fs_write(to, bytes.data, bytes.size, WRITE_PRIVATELY, backup->error);
    free(bytes.data);
    return written ? COPY_DONE : COPY_FAILED;
}

static CopyOutcome copy_replay(Backup *backup, const Record *record)
{
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    char spare[PATH_SIZE];
    if (!sqlite_store_replay_path(backup->source, record, from, backup->error) ||
        !sqlite_store_replay_path(backup->copy, record, to, backup->error) ||
        !fs_join(spare, backup->spares, strrchr(to, '/') + 1, backup->error))
        return COPY_FAILED;
    return rename(spare, to) == 0 ? COPY_DONE : copy_file(backup, from, to);
}

static void copy_record(void *context, const Record *record)
{
    Backup *backup = context;
    if (backup->failed)
        return;
    backup->report->records++;
    const CopyOutcome outcome = copy_replay(backup, record);
    backup->failed = outcome == COPY_FAILED;
    if (outcome != COPY_ABSENT)
        return;
    /* A replay is removed only after its row. So if the row is still there, the file was lost. */
    Record now;
    Error unused;
    if (store_find(backup->source, record->id, &now, &unused))
        backup->report->missing_replays++;
    else
        backup->outdated = true;
}

/* The result has no write-ahead log, so it can be read where nothing can be written. */
static bool copy_database(Backup *backup)
{
    char path[PATH_SIZE];
    if (!fs_join(path, backup->draft, "records.db", backup->error))
        return false;
    fs_remove(path);
    sqlite3_stmt *vacuum = database_prepare(backup->source, "VACUUM INTO ?1", backup->error);
    if (!vacuum)
        return false;
    sqlite3_bind_text(vacuum, 1, path, -1, SQLITE_STATIC);
    if (!database_run(backup->source, vacuum, backup->error))
        return error_within(backup->error, "cannot copy the database to %s", backup->output);
    chmod(path, 0600);
    return true;
}

/* A later round copies only the replays that are new, so it is short and seldom outdated. */
static bool copy_round(Backup *backup)
{
    char replays[PATH_SIZE];
    if (!fs_join(replays, backup->draft, "replays", backup->error))
        return false;
    rename(replays, backup->spares);
    *backup->report = (BackupReport){0};
    backup->outdated = false;
    if (!fs_make_folder(replays, backup->error) || !copy_database(backup))
        return false;
    backup->copy = sqlite_store_open(backup->draft, STORE_READ, backup->error);
    const bool listed =
        backup->copy && store_records(backup->copy, (RecordQuery){.any_physics = true}, copy_record,
                                      backup, backup->error);
    store_close(backup->copy);
    remove_tree(backup->spares);
    return listed && !backup->failed;
}

static bool copy_records(Backup *backup)
{
    if (!fs_join(backup->spares, backup->draft, "spares", backup->error))
        return false;
    for (int round = 0; round < ROUNDS_MAX; round++) {
        if (!copy_round(backup))
            return false;
        if (!backup->outdated)
            return true;
    }
    return error_set(backup->error, "%s: records change too fast to copy: try again", backup->data);
}

static void copy_result(void *context, const StoredResult *result)
{
    Backup *backup = context;
    backup->report->results++;
    if (backup->failed || !result->has_replay)
        return;
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    const CopyOutcome outcome =
        sqlite_store_result_path(backup->source, result->replay, from, backup->error) &&
                sqlite_store_result_path(backup->copy, result->replay, to, backup->error)
            ? copy_file(backup, from, to)
            : COPY_FAILED;
    backup->failed = outcome == COPY_FAILED;
    backup->report->missing_replays += outcome == COPY_ABSENT;
}

/* Only pruning removes a result's replay, so one pass over the copied database is enough. */
static bool copy_results(Backup *backup)
{
    backup->copy = sqlite_store_open(backup->draft, STORE_READ, backup->error);
    const bool listed = backup->copy && store_results(backup->copy, (ResultQuery){0}, copy_result,
                                                      backup, backup->error);
    store_close(backup->copy);
    return listed && !backup->failed;
}

static void copy_ban(void *context, const FileEntry *entry)
{
    Backup *backup = context;
    char to[PATH_SIZE];
    backup->failed = backup->failed || !fs_join(to, backup->draft, "bans", backup->error) ||
                     !fs_join(to, to, entry->name, backup->error);
    if (backup->failed)
        return;
    const CopyOutcome outcome = copy_file(backup, entry->path, to);
    backup->failed = outcome == COPY_FAILED;
    backup->report->bans += outcome == COPY_DONE;
}

static void count_ban(void *report, const StoreEntry *entry)
{
    (void)entry;
    ((BackupReport *)report)->bans++;
}

/* Those in the database have been copied with it. */
static bool count_stored_bans(Backup *backup)
{
    RecordStore *copy = sqlite_store_open(backup->draft, STORE_READ, backup->error);
    const bool counted =
        copy && store_entries(copy, BAN_KIND, count_ban, backup->report, backup->error);
    store_close(copy);
    return counted;
}

static bool copy_bans(Backup *backup)
{
    char bans[PATH_SIZE];
    if (!fs_join(bans, backup->data, "bans", backup->error))
        return false;
    if (fs_exists(bans) && access(bans, R_OK | X_OK) != 0)
        return refuse(backup, bans);
    fs_list(bans, ".json", copy_ban, backup);
    return !backup->failed && count_stored_bans(backup);
}

static bool copy_key(Backup *backup)
{
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    if (!fs_join(from, backup->data, "server.key", backup->error) ||
        !fs_join(to, backup->draft, "server.key", backup->error))
        return false;
    const CopyOutcome outcome = copy_file(backup, from, to);
    backup->report->has_key = outcome == COPY_DONE;
    return outcome != COPY_FAILED;
}

/* One call for the whole file system, in place of one for each replay. */
static bool sync_output(const Backup *backup)
{
    const int folder = open(backup->output, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return refuse(backup, backup->output);
    const bool synced = syncfs(folder) == 0 || refuse(backup, backup->output);
    close(folder);
    return synced;
}

static bool move_part(const char *part, const char *from_folder, const char *to_folder,
                      Error *error)
{
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    return fs_join(from, from_folder, part, error) && fs_join(to, to_folder, part, error) &&
           (rename(from, to) == 0 || errno == ENOENT ||
            error_set(error, "%s: %s", to, strerror(errno)));
}

static bool publish(const Backup *backup)
{
    if (!sync_output(backup))
        return false;
    size_t moved = 0;
    while (moved < COUNT_OF(parts) &&
           move_part(parts[moved], backup->draft, backup->output, backup->error))
        moved++;
    if (moved == COUNT_OF(parts) && sync_output(backup))
        return true;
    Error unused;
    while (moved > 0)
        move_part(parts[--moved], backup->output, backup->draft, &unused);
    return false;
}

/* A fresh disk has "lost+found", and a backup that was killed leaves its draft. */
static bool check_empty(const Backup *backup)
{
    DIR *folder = opendir(backup->output);
    if (!folder)
        return refuse(backup, backup->output);
    bool empty = true;
    for (const struct dirent *entry = readdir(folder); entry && empty; entry = readdir(folder))
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                strcmp(entry->d_name, "lost+found") == 0 ||
                strncmp(entry->d_name, draft_prefix, strlen(draft_prefix)) == 0;
    closedir(folder);
    return empty || error_set(backup->error,
                              "%s: it is not empty: give a new folder, so that "
                              "nothing is overwritten",
                              backup->output);
}

static bool fill_output(Backup *backup)
{
    /* From the root, since SQLite takes a name that starts with "file:" for a URI. */
    if (!realpath(backup->output, backup->draft))
        return refuse(backup, backup->output);
    if (!fs_join(backup->draft, backup->draft, ".draft-XXXXXX", backup->error))
        return false;
    if (!mkdtemp(backup->draft))
        return refuse(backup, backup->output);
    const bool well = copy_records(backup) && copy_results(backup) && copy_bans(backup) &&
                      copy_key(backup) && publish(backup);
    remove_tree(backup->draft);
    return well;
}

bool backup_make(const char *data, const char *output, bool (*cancelled)(void),
                 BackupReport *report, Error *error)
{
    Backup backup = {
        .data = data, .output = output, .cancelled = cancelled, .report = report, .error = error};
    backup.source = sqlite_store_open(data, STORE_READ, error);
    if (!backup.source)
        return false;
    const bool existed = fs_exists(output);
    const bool well = fs_make_folder(output, error) && check_empty(&backup) && fill_output(&backup);
    if (!well && !existed)
        rmdir(output);
    store_close(backup.source);
    return well;
}
