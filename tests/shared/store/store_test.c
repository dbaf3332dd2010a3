#include "shared/store/store.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <sqlite3.h>
#include <stdlib.h>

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

static Found query(Store *store, RecordQuery wanted)
{
    Found found = {0};
    Error error;
    ck_assert_msg(store_records(store, wanted, collect, &found, &error), "%s", error.text);
    return found;
}

static Store *open_here(StoreAccess access)
{
    Error error;
    Store *store = store_open(".", access, &error);
    ck_assert_msg(store, "%s", error.text);
    return store;
}

static Record record_of(char name, uint8_t key, uint32_t time_ms)
{
    return (Record){
        .physics = PHYSICS_VERSION, .author = {.name = {name}, .key = {{key}}}, .time_ms = time_ms};
}

static Verdict submit(Store *store, Record record)
{
    Submission submission = {.record = record, .replay = {(uint8_t[]){1}, 1}};
    Error error;
    ck_assert_msg(store_submit(store, (Submission *[]){&submission}, 1, &error), "%s", error.text);
    return submission.verdict;
}

static bool has_file(const Store *store, Record record)
{
    char path[PATH_SIZE];
    Error error;
    ck_assert(store_replay_path(store, &record, path, &error));
    return disk_exists(path);
}

START_TEST(only_a_keys_best_and_its_replay_are_kept)
{
    Store *store = open_here(STORE_WRITE);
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
    Store *store = open_here(STORE_WRITE);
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
        ck_assert(!store_open(".", access, &error));
        ASSERT_MENTIONS(error.text, why);
    }
}

START_TEST(a_database_that_it_cannot_use_is_refused_with_the_reason)
{
    Error error;
    ck_assert(!store_open(".", STORE_READ, &error));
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
    ck_assert(disk_read(HAWSER_SOURCE_DIR "/tests/fixtures/records-1.db", 1 << 20, &bytes, &error));
    scratch_write_bytes("records.db", bytes.data, bytes.size);
    free(bytes.data);
    Store *store = open_here(STORE_WRITE);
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

RUN_TESTS("store", only_a_keys_best_and_its_replay_are_kept,
          each_course_physics_and_kind_of_player_has_its_own_places,
          a_database_that_it_cannot_use_is_refused_with_the_reason, a_database_of_schema_1_opens)
