#include "shared/store/sqlite/backup.h"
#include "shared/store/sqlite/database.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PLAYERS = 3, NOBODY = 65534 };

static RecordStore *server;
static int files_begun;

/* The replay is the time's four bytes. */
static void finish(uint8_t player, uint32_t time_ms)
{
    Submission submission = {
        .record = {.physics = RULESET_1,
                   .author = {.name = {(char)('a' + player)}, .key = {{player}}},
                   .time_ms = time_ms},
        .replay = {(uint8_t *)&time_ms, sizeof time_ms}};
    Error error;
    ck_assert_msg(store_submit(server, (Submission *[]){&submission}, 1, &error), "%s", error.text);
    ck_assert_int_eq(submission.verdict, VERDICT_BEST);
}

static void open_server(const char *folder)
{
    Error error;
    ck_assert(fs_make_folder(folder, &error));
    server = sqlite_store_open(folder, STORE_WRITE, &error);
    ck_assert_msg(server, "%s", error.text);
    for (int player = 0; player < PLAYERS; player++)
        finish((uint8_t)player, 1000 + (uint32_t)player);
}

typedef struct {
    RecordStore *store;
    int records, files;
    uint32_t best_ms;
} Audit;

static void audit_record(void *context, const Record *record)
{
    Audit *audit = context;
    char path[PATH_SIZE];
    Bytes replay = {0};
    Error error;
    ck_assert_msg(sqlite_store_replay_path(audit->store, record, path, &error) &&
                      fs_read(path, 4, &replay, &error),
                  "%s", error.text);
    ck_assert_mem_eq(replay.data, &record->time_ms, 4);
    free(replay.data);
    if (audit->records++ == 0)
        audit->best_ms = record->time_ms;
}

static void audit_file(void *context, const FileEntry *entry)
{
    (void)entry;
    ((Audit *)context)->files++;
}

/* Checks that rows and replays match one to one, and gives the best time. */
static uint32_t audit_folder(const char *folder)
{
    Error error;
    Audit audit = {.store = sqlite_store_open(folder, STORE_READ, &error)};
    ck_assert_msg(audit.store &&
                      store_records(audit.store, (RecordQuery){0}, audit_record, &audit, &error),
                  "%s", error.text);
    fs_list(sqlite_of(audit.store)->replays, "", audit_file, &audit);
    ck_assert_int_eq(audit.records, PLAYERS);
    ck_assert_int_eq(audit.files, PLAYERS);
    store_close(audit.store);
    return audit.best_ms;
}

static bool never(void)
{
    return false;
}

static bool beat_two_records_midway(void)
{
    if (++files_begun == 2) {
        finish(0, 900); /* whose old replay is copied already */
        finish(2, 800); /* whose old replay is now gone */
    }
    return false;
}

static bool cancel_midway(void)
{
    return ++files_begun == 2;
}

START_TEST(records_beaten_during_the_copy_leave_it_whole)
{
    open_server("data");
    BackupReport report;
    Error error;
    ck_assert_msg(backup_make("data", "copy", beat_two_records_midway, &report, &error), "%s",
                  error.text);
    ck_assert(report.records == PLAYERS && report.missing_replays == 0);
    ck_assert_uint_eq(audit_folder("copy"), 800);
    store_close(server);
}
END_TEST

START_TEST(a_failure_leaves_nothing_and_an_earlier_backup_is_never_overwritten)
{
    open_server("data");
    BackupReport report;
    Error error;
    ck_assert(!backup_make("data", "copy", cancel_midway, &report, &error));
    ck_assert(!backup_make("nowhere", "copy", never, &report, &error));
    ck_assert(!fs_exists("copy"));
    ck_assert(backup_make("data", "copy", never, &report, &error));
    finish(0, 900);
    ck_assert(!backup_make("data", "copy", never, &report, &error));
    ASSERT_MENTIONS(error.text, "copy: it is not empty");
    ck_assert(!backup_make("data", "data", never, &report, &error));
    ck_assert_uint_eq(audit_folder("copy"), 1000);
    store_close(server);
}
END_TEST

static void lose_replay(void *context, const FileEntry *entry)
{
    (void)context;
    ck_assert(fs_remove(entry->path));
}

START_TEST(replays_that_were_lost_before_are_counted_and_stop_nothing)
{
    open_server("data");
    fs_list("data/replays", "-1001" REPLAY_SUFFIX, lose_replay, NULL);
    BackupReport report;
    Error error;
    ck_assert(backup_make("data", "copy", never, &report, &error));
    ck_assert(report.records == PLAYERS && report.missing_replays == 1 && !report.has_key);
    store_close(server);
}
END_TEST

static void run(const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "%s", outcome.err);
    outcome_destroy(&outcome);
}

START_TEST(copies_of_every_kind_open_where_nothing_can_be_written)
{
    open_server("all/stopped #1?");
    BackupReport report;
    Error error;
    ck_assert(backup_make("all/stopped #1?", "all/backup", never, &report, &error));
    run(ARGV("cp", "-r", "all/stopped #1?", "all/live"));
    run(ARGV("cp", "-r", "all/live", "all/log only"));
    ck_assert(fs_remove("all/log only/records.db-shm"));
    store_close(server);
    run(ARGV("chmod", "-R", "a=rX", "all"));
    ck_assert_int_eq(chmod(".", 0755), 0);
    const uid_t user = getuid();
    /* Root could write all the same. */
    ck_assert(user != 0 || (setreuid(NOBODY, 0) == 0 && seteuid(NOBODY) == 0));
    ck_assert_uint_eq(audit_folder("all/backup"), 1000);
    ck_assert_uint_eq(audit_folder("all/stopped #1?"), 1000);
    ck_assert_uint_eq(audit_folder("all/live"), 1000);
    ck_assert_uint_eq(audit_folder("all/log only"), 1000);
    ck_assert(seteuid(user) == 0 && setuid(user) == 0);
    run(ARGV("chmod", "-R", "u+w", "all"));
}
END_TEST

RUN_TESTS("backup", records_beaten_during_the_copy_leave_it_whole,
          a_failure_leaves_nothing_and_an_earlier_backup_is_never_overwritten,
          replays_that_were_lost_before_are_counted_and_stop_nothing,
          copies_of_every_kind_open_where_nothing_can_be_written)
