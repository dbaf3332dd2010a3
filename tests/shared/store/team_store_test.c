#include "shared/store/sqlite/backup.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <sqlite3.h>
#include <stdlib.h>

static const Author ann = {.name = "Ann", .key = {{1}}};
static const Author bo = {.name = "Bo'; --", .key = {{2}}};
static const Author cy = {.name = "Cy", .key = {{3}}};
static const Author robot = {.name = "Robot", .key = {{4}}, .bot = true};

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

static Found list(RecordStore *store)
{
    Found found = {0};
    Error error;
    ck_assert_msg(store_records(store, (RecordQuery){.any_physics = true}, collect, &found, &error),
                  "%s", error.text);
    return found;
}

static int count_matches(RecordStore *store, const char *part)
{
    const FoldedName name = name_fold(part);
    const RecordSearch search = {.name = &name, .people = true, .bots = true, .limit = 8};
    Found found = {0};
    Error error;
    ck_assert_msg(store_search(store, search, collect, &found, &error), "%s", error.text);
    return found.count;
}

static RecordStore *open_in(const char *folder, StoreAccess access)
{
    Error error;
    RecordStore *store = sqlite_store_open(folder, access, &error);
    ck_assert_msg(store, "%s", error.text);
    return store;
}

static Verdict submit(RecordStore *store, Author first, Author second, uint32_t time_ms)
{
    Submission submission = {.record = {.physics = RULESET_1, .time_ms = time_ms},
                             .replay = {(uint8_t[]){1}, 1}};
    record_set_players(&submission.record, (Author[]){first, second}, 2);
    Error error;
    ck_assert_msg(store_submit(store, (Submission *[]){&submission}, 1, &error), "%s", error.text);
    return submission.verdict;
}

/* Through a connection of its own, as another program's. Gives the first value, or 0. */
static int run_sql(const char *sql)
{
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    sqlite3_open("records.db", &database);
    ck_assert_int_eq(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), SQLITE_OK);
    sqlite3_step(statement);
    const int value = sqlite3_column_int(statement, 0);
    ck_assert_int_eq(sqlite3_finalize(statement), SQLITE_OK);
    sqlite3_close(database);
    return value;
}

START_TEST(a_set_of_players_has_one_best_whatever_their_seats)
{
    RecordStore *store = open_in(".", STORE_WRITE);
    ck_assert_int_eq(submit(store, ann, bo, 900), VERDICT_BEST);
    ck_assert_int_eq(submit(store, bo, ann, 900), VERDICT_NO_BETTER);
    ck_assert_int_eq(submit(store, bo, ann, 800), VERDICT_BEST);
    ck_assert_int_eq(submit(store, ann, cy, 950), VERDICT_BEST);
    ck_assert_int_eq(submit(store, ann, robot, 100), VERDICT_BEST);
    const Found found = list(store);
    ck_assert_int_eq(found.count, 3);
    ck_assert_str_eq(found.records[0].members[0].name, bo.name);
    ck_assert_str_eq(found.records[0].members[1].name, ann.name);
    const Record *mixed = &found.records[2];
    ck_assert(mixed->author.bot && !mixed->members[0].bot && mixed->members[1].bot);
    ck_assert_int_eq(count_matches(store, "ANN"), 3);
    ck_assert_int_eq(count_matches(store, "cy"), 1);
    ck_assert_int_eq(run_sql("SELECT count(*) FROM team_members"), 6);

    Record record;
    ck_assert(store_find(store, mixed->id, &record, &(Error){0}));
    ck_assert_str_eq(record.members[1].name, robot.name);
    ck_assert(store_remove(store, mixed->id, &(Error){0}));
    ck_assert_int_eq(run_sql("SELECT count(*) FROM team_members"), 4);
    store_close(store);
}
END_TEST

START_TEST(every_member_claims_a_name_and_needs_their_own)
{
    RecordStore *store = open_in(".", STORE_WRITE);
    ck_assert_int_eq(submit(store, ann, bo, 900), VERDICT_BEST);
    const Author impostor = {.name = "BO'; --", .key = {{9}}};
    ck_assert_int_eq(submit(store, cy, impostor, 100), VERDICT_NAME_TAKEN);
    const Author other_cy = {.name = "CY", .key = {{9}}};
    ck_assert_int_eq(submit(store, cy, other_cy, 100), VERDICT_NAME_TAKEN);
    ck_assert_int_eq(run_sql("SELECT count(*) FROM names"), 2);
    store_close(store);
}
END_TEST

START_TEST(a_released_database_gains_teams_and_stays_whole)
{
    Bytes bytes;
    ck_assert(
        fs_read(HAWSER_SOURCE_DIR "/tests/fixtures/records-1.db", 1 << 20, &bytes, &(Error){0}));
    scratch_write_bytes("records.db", bytes.data, bytes.size);
    free(bytes.data);
    RecordStore *reader = open_in(".", STORE_READ);
    const Found before = list(reader);
    ck_assert_int_eq(before.count, 2);
    ck_assert_int_eq(count_matches(reader, "Ann 2"), 1);

    RecordStore *store = open_in(".", STORE_WRITE);
    ck_assert_int_eq(submit(store, bo, cy, 900), VERDICT_BEST);
    ck_assert_int_eq(count_matches(reader, "Cy"), 1);
    ck_assert_int_eq(run_sql("PRAGMA user_version"), 1); /* the release refuses any other */
    run_sql("DELETE FROM records WHERE time_ms = 900");
    ck_assert_int_eq(run_sql("SELECT count(*) FROM team_members"), 0);
    const Found after = list(reader);
    ck_assert_int_eq(after.count, before.count);
    for (int i = 0; i < after.count; i++) {
        const Record *old = &before.records[i], *kept = &after.records[i];
        ck_assert(old->id == kept->id && old->time_ms == kept->time_ms && old->hash == kept->hash);
        ck_assert_str_eq(old->author.name, kept->author.name);
        ck_assert_int_eq(kept->member_count, 0);
    }
    store_close(store);
    store_close(reader);
}
END_TEST

static bool never(void)
{
    return false;
}

START_TEST(a_sweep_and_a_backup_keep_a_teams_record)
{
    RecordStore *store = open_in(".", STORE_WRITE);
    submit(store, ann, bo, 900);
    SweepReport swept;
    ck_assert(sqlite_store_sweep(store, &swept, &(Error){0}));
    ck_assert_uint_eq(swept.deleted + swept.set_aside, 0);
    BackupReport report;
    ck_assert(backup_make(".", "copy", never, &report, &(Error){0}));
    ck_assert(report.records == 1 && report.missing_replays == 0);
    RecordStore *copy = open_in("copy", STORE_READ);
    const Found found = list(copy);
    ck_assert_str_eq(found.records[0].members[1].name, bo.name);
    store_close(copy);
    store_close(store);
}
END_TEST

RUN_TESTS("team store", a_set_of_players_has_one_best_whatever_their_seats,
          every_member_claims_a_name_and_needs_their_own,
          a_released_database_gains_teams_and_stays_whole, a_sweep_and_a_backup_keep_a_teams_record)
