#include "shared/store/sqlite/database.h"
#include "tests/support/suite.h"

static RecordStore *store_with(int records)
{
    Error error;
    RecordStore *store = sqlite_store_open(".", STORE_WRITE, &error);
    ck_assert_msg(store, "%s", error.text);
    /* Five courses, three physics versions, people and bots, and many equal times. */
    char *sql = sqlite3_mprintf(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
        " INSERT INTO records (course, physics, bot, key, time_ms, name, course_name, hash, date)"
        " SELECT CAST(printf('%%016d', i %% 5) AS BLOB), %d + i %% 3, i %% 2,"
        " CAST(printf('%%032d', i) AS BLOB), 1000 + i * 7919 %% 11, 'p' || i, 'c', 0, 0 FROM n",
        records, RULESET_1);
    ck_assert_msg(database_execute(store, sql, &error), "%s", error.text);
    sqlite3_free(sql);
    return store;
}

static void compare(void *context, const Record *record)
{
    sqlite3_stmt *expected = context;
    ck_assert_int_eq(sqlite3_step(expected), SQLITE_ROW);
    ck_assert_int_eq(record->id, sqlite3_column_int64(expected, 0));
    ck_assert_int_eq(record->place, sqlite3_column_int64(expected, 1));
}

START_TEST(order_and_places_are_those_of_sqls_own_ranking)
{
    RecordStore *store = store_with(1000);
    Error error;
    sqlite3_stmt *expected = database_prepare(
        store,
        "SELECT * FROM (SELECT id, rank() OVER (board ORDER BY time_ms), course, physics, bot,"
        " row_number() OVER (board ORDER BY time_ms, id) AS line FROM records"
        " WINDOW board AS (PARTITION BY course, physics, bot))"
        " WHERE line <= 8 ORDER BY course, physics DESC, bot, line",
        &error);
    ck_assert(store_records(store, (RecordQuery){.any_physics = true, .top = 8}, compare, expected,
                            &error));
    ck_assert_int_eq(sqlite3_step(expected), SQLITE_DONE);
    ck_assert(database_finish(store, expected, &error));
    store_close(store);
}
END_TEST

static int count_step(void *context)
{
    ++*(int *)context;
    return 0;
}

static void count_record(void *context, const Record *record)
{
    (void)record;
    ++*(int *)context;
}

START_TEST(the_top_of_the_boards_takes_fewer_steps_than_there_are_records)
{
    enum { RECORDS = 20000 };
    RecordStore *store = store_with(RECORDS);
    int steps = 0;
    int shown = 0;
    Error error;
    sqlite3_progress_handler(sqlite_of(store)->database, 1, count_step, &steps);
    ck_assert(store_records(store, (RecordQuery){.any_physics = true, .top = 5}, count_record,
                            &shown, &error));
    ck_assert_int_eq(shown, 150);
    ck_assert_int_lt(steps, RECORDS / 4);
    store_close(store);
}
END_TEST

RUN_TESTS("queries", order_and_places_are_those_of_sqls_own_ranking,
          the_top_of_the_boards_takes_fewer_steps_than_there_are_records)
