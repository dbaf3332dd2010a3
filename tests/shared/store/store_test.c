#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/tested_store.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <utime.h>
#include <uv.h>

typedef struct {
    Record records[8];
    int count;
} Found;

static void collect(void *context, const Record *record)
{
    Found *found = context;
    ck_assert_int_lt(found->count, 8);
    found->records[found->count++] = *record;
}

static Found query(RecordStore *store, RecordQuery wanted)
{
    Found found = {0};
    Error error;
    ck_assert_msg(store_records(store, wanted, collect, &found, &error), "%s", error.text);
    return found;
}

static RecordStore *open_here(StoreAccess access)
{
    Error error;
    RecordStore *store = sqlite_store_open(".", access, &error);
    ck_assert_msg(store, "%s", error.text);
    return store;
}

static Record record_of(char name, uint8_t key, uint32_t time_ms)
{
    return (Record){
        .physics = RULESET_1, .author = {.name = {name}, .key = {{key}}}, .time_ms = time_ms};
}

static Verdict submit(RecordStore *store, Record record)
{
    Submission submission = {.record = record, .replay = {(uint8_t[]){1}, 1}};
    Error error;
    ck_assert_msg(store_submit(store, (Submission *[]){&submission}, 1, &error), "%s", error.text);
    return submission.verdict;
}

static bool has_file(const RecordStore *store, Record record)
{
    char path[PATH_SIZE];
    Error error;
    ck_assert(sqlite_store_replay_path(store, &record, path, &error));
    return fs_exists(path);
}

START_TEST(only_a_keys_best_and_its_replay_are_kept)
{
    RecordStore *store = open_here(STORE_WRITE);
    ck_assert_int_eq(submit(store, record_of('A', 1, 900)), VERDICT_BEST);
    ck_assert_int_eq(submit(store, record_of('A', 1, 900)), VERDICT_NO_BETTER);
    ck_assert_int_eq(submit(store, record_of('A', 2, 100)), VERDICT_NAME_TAKEN);
    ck_assert_int_eq(submit(store, record_of('B', 1, 800)), VERDICT_BEST);
    const Found found = query(store, (RecordQuery){0});
    ck_assert_int_eq(found.count, 1);
    ck_assert_str_eq(found.records[0].author.name, "B");
    ck_assert(has_file(store, found.records[0]));
    ck_assert(!has_file(store, record_of('A', 1, 900)) && !has_file(store, record_of('A', 2, 100)));

    Error error;
    ck_assert(store_remove(store, found.records[0].id, &error));
    ck_assert(query(store, (RecordQuery){0}).count == 0 && !has_file(store, found.records[0]));
    ck_assert(!store_remove(store, found.records[0].id, &error));
    ASSERT_MENTIONS(error.text, "no record");
    ck_assert_int_eq(submit(store, record_of('A', 2, 100)), VERDICT_NAME_TAKEN);
    store_close(store);
}
END_TEST

START_TEST(each_course_physics_and_kind_of_player_has_its_own_places)
{
    RecordStore *store = tested_store_open(STORE_WRITE);
    Record records[] = {record_of('A', 1, 500), record_of('B', 2, 600), record_of('C', 3, 500),
                        record_of('A', 1, 700), record_of('A', 1, 800), record_of('A', 1, 900)};
    records[3].author.bot = true;
    records[4].course.bytes[0] = 1;
    records[5].physics++;
    for (int i = 0; i < 6; i++)
        ck_assert_int_eq(submit(store, records[i]), VERDICT_BEST);
    const Found found = query(store, (RecordQuery){0});
    ck_assert_int_eq(found.count, 5);
    for (int i = 0; i < 5; i++) {
        Record again;
        Error error;
        ck_assert(store_find(store, found.records[i].id, &again, &error));
        ck_assert_int_eq(again.author.name[0], "ACBAA"[i]);
        ck_assert_uint_eq(again.place, i == 2 ? 3 : 1);
        ck_assert_uint_eq(found.records[i].place, again.place);
    }
    ck_assert_int_eq(query(store, (RecordQuery){.any_physics = true}).count, 6);
    ck_assert_int_eq(query(store, (RecordQuery){.course = &records[4].course}).count, 1);
    ck_assert_int_eq(query(store, (RecordQuery){.top = 1}).count, 3);
    store_close(store);
}
END_TEST

static void assert_refused_after(const char *sql, const char *why)
{
    sqlite3 *database = NULL;
    sqlite3_open("records.db", &database);
    ck_assert_int_eq(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
    for (StoreAccess access = STORE_READ; access <= STORE_WRITE; access++) {
        Error error;
        ck_assert(!sqlite_store_open(".", access, &error));
        ASSERT_MENTIONS(error.text, why);
    }
}

START_TEST(a_database_that_it_cannot_use_is_refused_with_the_reason)
{
    Error error;
    ck_assert(!sqlite_store_open(".", STORE_READ, &error));
    ASSERT_MENTIONS(error.text, "no such file");
    store_close(open_here(STORE_WRITE));
    assert_refused_after("PRAGMA user_version = 99", "schema is version 99");
    assert_refused_after("PRAGMA application_id = 7", "another program's");
    scratch_write("records.db", "These are my notes, and I would like to keep them.\n");
    assert_refused_after("", "not a database");
}
END_TEST

START_TEST(a_database_of_schema_1_opens)
{
    Bytes bytes;
    Error error;
    ck_assert(fs_read(HAWSER_SOURCE_DIR "/tests/fixtures/records-1.db", 1 << 20, &bytes, &error));
    scratch_write_bytes("records.db", bytes.data, bytes.size);
    free(bytes.data);
    RecordStore *store = open_here(STORE_WRITE);
    const Found found = query(store, (RecordQuery){.any_physics = true});
    ck_assert_int_eq(found.count, 2);
    Record record = found.records[1];
    ck_assert_str_eq(record.author.name, "Ann 2");
    ck_assert_str_eq(record.course_name, "girders");
    ck_assert(record.author.bot && record.place == 1 && record.time_ms == 4204);
    record.author.key.bytes[0] ^= 1;
    ck_assert_int_eq(submit(store, record), VERDICT_NAME_TAKEN);
    store_close(store);
}
END_TEST

static void execute(const char *sql)
{
    sqlite3 *database = NULL;
    sqlite3_open("records.db", &database);
    ck_assert_msg(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK, "%s",
                  sqlite3_errmsg(database));
    sqlite3_close(database);
}

/* With the very statement of release 0.1.0. */
static void claim_as_released(const char *name, uint8_t key)
{
    char sql[256];
    snprintf(sql, sizeof sql, "INSERT OR IGNORE INTO names (name, key) VALUES ('%s', x'%02x%062d')",
             name, key, 0);
    execute(sql);
}

START_TEST(lookalikes_that_the_release_gave_out_stay_their_owners)
{
    RecordStore *store = open_here(STORE_WRITE);
    claim_as_released("A", 1);
    claim_as_released("a", 2);
    claim_as_released("B", 1);
    ck_assert_int_eq(submit(store, record_of('A', 2, 900)), VERDICT_NAME_TAKEN);
    ck_assert_int_eq(submit(store, record_of('a', 1, 900)), VERDICT_NAME_TAKEN);
    ck_assert_int_eq(submit(store, record_of('A', 1, 900)), VERDICT_BEST);
    ck_assert_int_eq(submit(store, record_of('a', 2, 900)), VERDICT_BEST);
    ck_assert_int_eq(submit(store, record_of('b', 2, 800)), VERDICT_NAME_TAKEN);
    ck_assert_int_eq(submit(store, record_of('b', 1, 800)), VERDICT_BEST);
    store_close(store);
}
END_TEST

START_TEST(a_freed_name_goes_with_its_lookalikes_and_leaves_its_records)
{
    RecordStore *store = open_here(STORE_WRITE);
    submit(store, record_of('A', 1, 900));
    submit(store, record_of('B', 3, 900));
    claim_as_released("a", 2);
    NameOwners freed = {0};
    Error error;
    ck_assert(store_free_name(store, "a", &freed, &error));
    ck_assert_uint_eq(freed.count, 2);
    name_owners_clear(&freed);
    ck_assert(!store_free_name(store, "a", &freed, &error));
    ASSERT_MENTIONS(error.text, "nobody owns");
    ck_assert_int_eq(query(store, (RecordQuery){0}).count, 2);
    ck_assert_int_eq(submit(store, record_of('A', 4, 900)), VERDICT_BEST);
    ck_assert_int_eq(submit(store, record_of('B', 4, 800)), VERDICT_NAME_TAKEN);
    store_close(store);
}
END_TEST

START_TEST(a_best_without_a_replay_is_not_kept)
{
    RecordStore *store = tested_store_open(STORE_WRITE);
    Submission submission = {.record = record_of('A', 1, 900)};
    Error error;
    ck_assert(store_submit(store, (Submission *[]){&submission}, 1, &error));
    ck_assert_int_eq(submission.verdict, VERDICT_NO_REPLAY);
    ck_assert_int_eq(query(store, (RecordQuery){0}).count, 0);
    ck_assert_int_eq(submit(store, record_of('A', 2, 900)), VERDICT_BEST);
    store_close(store);
}
END_TEST

static void leave_replay(const RecordStore *store, Record record)
{
    char path[PATH_SIZE];
    Error error;
    ck_assert(sqlite_store_replay_path(store, &record, path, &error));
    scratch_write(path, "left by a crash");
}

static SweepReport sweep(RecordStore *store)
{
    SweepReport report;
    Error error;
    ck_assert_msg(sqlite_store_sweep(store, &report, &error), "%s", error.text);
    return report;
}

START_TEST(a_sweep_deletes_only_drafts_and_beaten_replays)
{
    RecordStore *store = open_here(STORE_WRITE);
    submit(store, record_of('A', 1, 900));
    leave_replay(store, record_of('A', 1, 950));
    leave_replay(store, record_of('A', 1, 850));
    leave_replay(store, record_of('B', 2, 900));
    const char *const kept[] = {"replays/mine.hawser", "replays/.draft-notes.txt", ".draft-recent"};
    for (size_t i = 0; i < 3; i++)
        scratch_write(kept[i], "");
    scratch_write("replays/.draft-Ab12Cd", "");
    ck_assert_int_eq(utime(scratch_write(".draft-oldone", ""), &(struct utimbuf){1, 1}), 0);

    const SweepReport report = sweep(store);
    ck_assert_uint_eq(report.deleted, 3);
    ck_assert_uint_eq(report.set_aside, 2);
    ck_assert(!fs_exists("replays/.draft-Ab12Cd") && !fs_exists(".draft-oldone"));
    ck_assert(has_file(store, record_of('A', 1, 900)) && !has_file(store, record_of('A', 1, 950)));
    ck_assert(!has_file(store, record_of('A', 1, 850)) && !has_file(store, record_of('B', 2, 900)));
    for (size_t i = 0; i < 3; i++)
        ck_assert_msg(fs_exists(kept[i]), "%s is gone", kept[i]);

    /* As when a newer database is restored. */
    execute("UPDATE records SET time_ms = 850");
    ck_assert_uint_eq(sweep(store).restored, 1);
    ck_assert(has_file(store, record_of('A', 1, 850)));
    store_close(store);
}
END_TEST

static void close_soon(void *database)
{
    uv_sleep(300); /* longer than a server's own store waits */
    sqlite3_close(database);
}

START_TEST(a_commands_store_waits_while_a_server_saves)
{
    RecordStore *store = open_here(STORE_WRITE);
    sqlite3 *server = NULL;
    sqlite3_open("records.db", &server);
    ck_assert_int_eq(sqlite3_exec(server, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    uv_thread_t thread;
    ck_assert_int_eq(uv_thread_create(&thread, close_soon, server), 0);
    ck_assert_int_eq(submit(store, record_of('A', 1, 900)), VERDICT_BEST);
    uv_thread_join(&thread);
    store_close(store);
}
END_TEST

START_TEST(a_sweep_leaves_what_another_server_is_saving)
{
    RecordStore *store = sqlite_store_recover(".", &(Error){0});
    submit(store, record_of('A', 1, 900));
    sqlite3 *other = NULL;
    sqlite3_open("records.db", &other);
    ck_assert_int_eq(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    SweepReport report;
    Error error;
    leave_replay(store, record_of('B', 2, 900));
    ck_assert(!sqlite_store_sweep(store, &report, &error));
    scratch_write("replays/.draft-Ab12Cd", "");
    ck_assert(!sqlite_store_sweep(store, &report, &error));
    ASSERT_MENTIONS(error.text, "locked");
    ck_assert(has_file(store, record_of('B', 2, 900)) && fs_exists("replays/.draft-Ab12Cd"));
    sqlite3_close(other);
    store_close(store);
}
END_TEST

START_TEST(a_log_without_its_database_is_refused_and_kept)
{
    scratch_write("records.db", "");
    scratch_write("records.db-wal", "the latest records");
    for (StoreAccess access = STORE_READ; access <= STORE_WRITE; access++) {
        Error error;
        ck_assert(!sqlite_store_open(".", access, &error));
        ASSERT_MENTIONS(error.text, "records.db-wal");
    }
    char *log = scratch_read("records.db-wal");
    ck_assert_str_eq(log, "the latest records");
    free(log);
}
END_TEST

RUN_TESTS("store", lookalikes_that_the_release_gave_out_stay_their_owners,
          a_freed_name_goes_with_its_lookalikes_and_leaves_its_records,
          a_best_without_a_replay_is_not_kept, a_sweep_deletes_only_drafts_and_beaten_replays,
          a_commands_store_waits_while_a_server_saves, a_sweep_leaves_what_another_server_is_saving,
          a_log_without_its_database_is_refused_and_kept, only_a_keys_best_and_its_replay_are_kept,
          each_course_physics_and_kind_of_player_has_its_own_places,
          a_database_that_it_cannot_use_is_refused_with_the_reason, a_database_of_schema_1_opens)
