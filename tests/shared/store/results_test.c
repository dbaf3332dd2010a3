#include "shared/store/memory_store.h"
#include "shared/store/sqlite/backup.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/tested_store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_MAX = 4 };

typedef struct {
    StoredResult results[LISTED_MAX]; /* the first ones */
    int count;
} Listing;

static const StoredResult team = {
    .room = "lab'; --",
    .course = {{7}},
    .course_name = "quay-duo",
    .player_count = 2,
    .players = {{"Zoë", {{1}}, DRIVER_PERSON}, {"Bo", {{2}}, DRIVER_CONTROLLER}},
    .ending = ENDING_HEAT_CLOSED,
    .time_ms = 9000,
    .ticks = 300,
    .stage = 1,
    .hash = UINT64_MAX - 1,
    .started = 100,
    .date = 105,
    .cup = 90,
    .heat = 2,
    .place = 3,
    .points = 6};
static const StoredResult lone = {.room = "other", .player_count = 1, .players = {{.name = "Al"}}};

static void collect(void *context, const StoredResult *result)
{
    Listing *listing = context;
    if (listing->count < LISTED_MAX)
        listing->results[listing->count] = *result;
    listing->count++;
}

static Listing list(RecordStore *store, const char *room)
{
    Listing listing = {0};
    Error error;
    ck_assert_msg(store_results(store, (ResultQuery){.room = room}, collect, &listing, &error),
                  "%s", error.text);
    return listing;
}

static RecordStore *open_in(const char *folder, StoreAccess access)
{
    Error error;
    ck_assert(fs_make_folder(folder, &error));
    RecordStore *store = sqlite_store_open(folder, access, &error);
    ck_assert_msg(store, "%s", error.text);
    return store;
}

static bool add(RecordStore *store, const StoredResult *result, const char *replay)
{
    uint8_t bytes[32];
    text_copy((char *)bytes, sizeof bytes, replay);
    NewResult added = {*result, .replay = {bytes, strlen(replay)}};
    return store_add_results(store, (NewResult *[]){&added}, 1, &(Error){0});
}

static void assert_replay(RecordStore *store, const StoredResult *result, const char *expected)
{
    Bytes replay;
    Error error;
    ck_assert_msg(store_result_replay(store, result, 100, &replay, &error), "%s", error.text);
    ck_assert_uint_eq(replay.size, strlen(expected));
    ck_assert_mem_eq(replay.data, expected, replay.size);
    free(replay.data);
    ck_assert(!store_result_replay(store, result, 1, &replay, &error));
}

static void assert_is_team(const StoredResult *read)
{
    ck_assert_str_eq(read->room, team.room);
    ck_assert_str_eq(read->course_name, team.course_name);
    ck_assert(course_hash_equal(read->course, team.course));
    ck_assert_int_eq(read->player_count, 2);
    for (int seat = 0; seat < 2; seat++) {
        ck_assert_str_eq(read->players[seat].name, team.players[seat].name);
        ck_assert(key_equal(read->players[seat].key, team.players[seat].key));
        ck_assert_int_eq(read->players[seat].driver, team.players[seat].driver);
    }
    ck_assert_int_eq(result_driver(read), DRIVER_CONTROLLER);
    ck_assert(read->ending == team.ending && read->time_ms == 9000 && read->ticks == 300 &&
              read->stage == 1 && read->hash == team.hash);
    ck_assert(read->started == 100 && read->date == 105 && read->cup == 90 && read->heat == 2 &&
              read->place == 3 && read->points == 6);
}

START_TEST(both_stores_give_back_what_was_added_in_order)
{
    RecordStore *stores[] = {memory_store_create(), tested_store_open(STORE_WRITE)};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        ck_assert(add(stores[i], &team, "first") && add(stores[i], &lone, ""));
        ck_assert(add(stores[i], &team, "third"));
        const Listing all = list(stores[i], NULL);
        ck_assert_int_eq(all.count, 3);
        assert_is_team(&all.results[0]);
        assert_replay(stores[i], &all.results[0], "first");
        ck_assert(!store_result_replay(stores[i], &all.results[1], 100, &(Bytes){0}, &(Error){0}));
        const Listing room = list(stores[i], team.room);
        ck_assert_int_eq(room.count, 2);
        ck_assert_int_eq(room.results[1].id, 3);
        assert_replay(stores[i], &room.results[1], "third");
        store_close(stores[i]);
    }
}
END_TEST

/* Four results, whose times are 1 to 4. The first two are one cup's, the third is private. */
static void add_samples(RecordStore *store)
{
    StoredResult samples[] = {team, team, team, lone};
    samples[0].leads_heat = samples[1].leads_heat = samples[1].leads_cup = true;
    samples[1].heat = 3;
    samples[1].date = 200;
    samples[2].cup = 91;
    samples[2].is_private = true;
    const char *const replays[] = {"one", "two", "three", "one"};
    for (uint32_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i].time_ms = i + 1;
        ck_assert(add(store, &samples[i], replays[i]));
    }
}

/* The times of those that it finds, as the digits of one number. */
static uint32_t found_by(RecordStore *store, ResultQuery query)
{
    Listing listing = {0};
    ck_assert(store_results(store, query, collect, &listing, &(Error){0}));
    ck_assert_int_le(listing.count, LISTED_MAX);
    uint32_t digits = 0;
    for (int i = 0; i < listing.count; i++)
        digits = 10 * digits + listing.results[i].time_ms;
    return digits;
}

START_TEST(queries_narrow_and_page_and_a_run_stored_again_is_there_once)
{
    RecordStore *stores[] = {memory_store_create(), tested_store_open(STORE_WRITE)};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        RecordStore *store = stores[i];
        add_samples(store);
        const ReplayDigest replay = list(store, NULL).results[0].replay;
        ck_assert_uint_eq(found_by(store, (ResultQuery){.replay = &replay}), 14);
        ck_assert_uint_eq(found_by(store, (ResultQuery){.cup = 90}), 12);
        ck_assert_uint_eq(found_by(store, (ResultQuery){.heat = 2}), 13);
        ck_assert_uint_eq(found_by(store, (ResultQuery){.leads_heat = true}), 12);
        ck_assert_uint_eq(found_by(store, (ResultQuery){.leads_cup = true}), 2);
        ck_assert_uint_eq(found_by(store, (ResultQuery){.is_public = true}), 124);
        const ResultQuery page = {.newest_first = true, .offset = 1, .limit = 2};
        ck_assert_uint_eq(found_by(store, page), 32);
        StoredResult again = team;
        again.time_ms = 5;
        ck_assert(add(store, &again, "one"));
        ck_assert_uint_eq(found_by(store, (ResultQuery){0}), 2345);
        store_close(store);
    }
}
END_TEST

START_TEST(pruning_takes_whole_cups_and_spares_a_replay_that_is_still_used)
{
    RecordStore *stores[] = {memory_store_create(), tested_store_open(STORE_WRITE)};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        RecordStore *store = stores[i];
        add_samples(store);
        const Listing all = list(store, NULL);
        size_t removed = 0;
        ck_assert(store_prune_results(store, lone.room, 200, &removed, &(Error){0}));
        ck_assert_uint_eq(found_by(store, (ResultQuery){0}), 123);
        ck_assert(store_prune_results(store, NULL, 200, &removed, &(Error){0}));
        ck_assert_uint_eq(found_by(store, (ResultQuery){0}), 12);
        ck_assert_uint_eq(removed, 2);
        assert_replay(store, &all.results[0], "one");
        ck_assert(!store_result_replay(store, &all.results[2], 100, &(Bytes){0}, &(Error){0}));
        store_close(store);
    }
}
END_TEST

START_TEST(the_memory_store_forgets_the_oldest)
{
    RecordStore *store = memory_store_create();
    for (int i = 0; i <= MEMORY_RESULTS_MAX; i++)
        ck_assert(add(store, &lone, "bytes"));
    const Listing all = list(store, NULL);
    ck_assert_int_eq(all.count, MEMORY_RESULTS_MAX);
    ck_assert_int_eq(all.results[0].id, 2);
    store_close(store);
}
END_TEST

START_TEST(a_released_database_has_no_results_until_some_are_added)
{
    Bytes released;
    Error error;
    ck_assert(
        fs_read(HAWSER_SOURCE_DIR "/tests/fixtures/records-1.db", 1 << 20, &released, &error));
    ck_assert(fs_write("data/records.db", released.data, released.size, 0, &error));
    free(released.data);
    RecordStore *reader = open_in("data", STORE_READ);
    ck_assert_int_eq(list(reader, NULL).count, 0);
    RecordStore *writer = open_in("data", STORE_WRITE);
    ck_assert(add(writer, &team, "first"));
    ck_assert_int_eq(list(reader, NULL).count, 1);
    store_close(writer);
    store_close(reader);
}
END_TEST

static bool never(void)
{
    return false;
}

START_TEST(a_backup_has_the_replays_and_a_sweep_follows_the_database)
{
    Error error;
    RecordStore *store = open_in("data", STORE_WRITE);
    ck_assert(add(store, &team, "first"));
    BackupReport report;
    ck_assert_msg(backup_make("data", "copy", never, &report, &error), "%s", error.text);
    ck_assert(report.results == 1 && report.missing_replays == 0);
    RecordStore *copy = open_in("copy", STORE_WRITE);
    const StoredResult first = list(copy, NULL).results[0];
    assert_replay(copy, &first, "first");

    /* The copy gets a replay of which only the original has the row, and then the row. */
    ck_assert(add(store, &lone, "second"));
    const StoredResult second = list(store, NULL).results[1];
    char path[PATH_SIZE];
    ck_assert(sqlite_store_result_path(copy, second.replay, path, &error));
    scratch_write(path, "second");
    scratch_write("copy/results/.draft-abcdef", "half");
    scratch_write("copy/results/notes.hawser", "the host's own");
    SweepReport swept;
    ck_assert(sqlite_store_sweep(copy, &swept, &error));
    ck_assert(swept.deleted == 1 && swept.set_aside == 1 && !fs_exists(path));
    ck_assert(fs_exists("copy/results/notes.hawser"));
    assert_replay(copy, &first, "first");
    ck_assert(add(copy, &lone, "second") && fs_remove(path));
    ck_assert(sqlite_store_sweep(copy, &swept, &error));
    ck_assert_uint_eq(swept.restored, 1);
    assert_replay(copy, &second, "second");
    store_close(copy);
    store_close(store);
}
END_TEST

RUN_TESTS("results", both_stores_give_back_what_was_added_in_order,
          queries_narrow_and_page_and_a_run_stored_again_is_there_once,
          pruning_takes_whole_cups_and_spares_a_replay_that_is_still_used,
          the_memory_store_forgets_the_oldest,
          a_released_database_has_no_results_until_some_are_added,
          a_backup_has_the_replays_and_a_sweep_follows_the_database)
