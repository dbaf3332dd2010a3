/* What lets servers share a store: entries, the change feed, and the queries of results. */
#include "shared/store/memory_store.h"
#include "shared/store/postgres/postgres_store.h"
#include "shared/store/withheld.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/support/tested_store.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[1024];
} Summary;

#define ASSERT_WORKS(call) ck_assert_msg(call, "%s", error.text)

static void add_entry(void *context, const StoreEntry *entry)
{
    char line[128];
    text_format(line, sizeof line, "%s/%s=%s@%d", entry->kind, entry->key, entry->value,
                (int)entry->expires);
    text_append(context, sizeof(Summary), " ", line);
}

static void assert_entries(RecordStore *store, const char *kind, const char *expected)
{
    Summary summary = {0};
    Error error;
    ASSERT_WORKS(store_entries(store, kind, add_entry, summary.text, &error));
    ck_assert_str_eq(summary.text, expected);
}

START_TEST(entries_are_replaced_removed_and_dropped_once_expired)
{
    RecordStore *stores[] = {memory_store_create(), tested_store_open(STORE_WRITE)};
    const StoreEntry first[] = {{"mute", "é'; --", "[1]", 0},
                                {"ban", "a", "1", 50},
                                {"ban", "B", "2", 0},
                                {"ban", "c", "3", 51}};
    const StoreEntry second[] = {{"ban", "B", "4", 99}, {"mute", "é'; --", NULL, 0}};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        Error error;
        ASSERT_WORKS(store_put_entries(stores[i], first, COUNT_OF(first), 49, &error));
        assert_entries(stores[i], NULL, "ban/B=2@0 ban/a=1@50 ban/c=3@51 mute/é'; --=[1]@0");
        assert_entries(stores[i], "mute", "mute/é'; --=[1]@0");
        ASSERT_WORKS(store_put_entries(stores[i], second, COUNT_OF(second), 50, &error));
        assert_entries(stores[i], NULL, "ban/B=4@99 ban/c=3@51");
        store_close(stores[i]);
    }
}
END_TEST

static void add_change(void *context, ChangeKind kind, const char *subject)
{
    Summary *by_kind = context;
    text_append(by_kind[kind].text, sizeof(Summary), ",",
                kind == CHANGE_EVERYTHING ? "all" : subject);
}

static void assert_changes(RecordStore *store, ChangeCursor *cursor, const char *expected)
{
    Summary by_kind[CHANGE_ENTRIES + 1] = {0}, all = {0};
    Error error;
    ASSERT_WORKS(store_changes_since(store, cursor, add_change, by_kind, &error));
    for (size_t i = 0; i < COUNT_OF(by_kind); i++)
        if (by_kind[i].text[0])
            text_append(all.text, sizeof all.text, " ", by_kind[i].text);
    ck_assert_str_eq(all.text, expected);
}

#define COURSE "ab000000000000000000000000000000"

static void save_ann(RecordStore *store)
{
    Submission submission = {
        {.course = {{0xab}}, .physics = RULESET_1, .author = {"Ann", {{1}}}, .time_ms = 900},
        .replay = {(uint8_t[]){0, 1, 2}, 3}};
    Error error;
    ASSERT_WORKS(store_submit(store, (Submission *[]){&submission}, 1, &error));
}

START_TEST(the_feed_tells_each_store_what_the_others_have_changed)
{
    RecordStore *ours = tested_store_open(STORE_WRITE), *theirs = tested_store_open(STORE_WRITE);
    ChangeCursor cursor = {0}, their_cursor = {0};
    assert_changes(ours, &cursor, "all");
    assert_changes(theirs, &their_cursor, "all");
    save_ann(theirs);
    Error error;
    ASSERT_WORKS(store_put_entries(theirs, &(StoreEntry){"ban", "x", "1", 0}, 1, 0, &error));
    assert_changes(ours, &cursor, COURSE " Ann ban");
    assert_changes(ours, &cursor, "");
    assert_changes(theirs, &their_cursor, "");

    NameOwners freed = {0};
    ASSERT_WORKS(store_remove(ours, 1, &error) && store_free_name(ours, "ANN", &freed, &error));
    name_owners_clear(&freed);
    assert_changes(theirs, &their_cursor, COURSE " Ann");

    cursor.last += 100; /* as when the database has been put back from a backup */
    assert_changes(ours, &cursor, "all");
    cursor.last -= CHANGES_KEPT;
    assert_changes(ours, &cursor, "all");
    store_close(ours);
    store_close(theirs);
}
END_TEST

START_TEST(a_withheld_record_comes_back_with_its_replay)
{
    RecordStore *store = tested_store_open(STORE_WRITE);
    save_ann(store);
    Withheld withheld = {0};
    Record record;
    Bytes replay;
    bool ranked = false;
    Error error;
    ASSERT_WORKS(store_withhold_record(store, 1, &withheld, &error));
    ck_assert(!store_find(store, 1, &record, &error) && error.code == ERROR_NOT_FOUND);
    ASSERT_WORKS(store_restore_withheld(store, &withheld, &ranked, &error) &&
                 store_find(store, 2, &record, &error) &&
                 store_replay(store, &record, 100, &replay, &error));
    ck_assert(ranked && replay.size == 3 && replay.data[2] == 2);
    free(replay.data);
    assert_entries(store, NULL, "");
    store_close(store);
}
END_TEST

typedef struct {
    RecordStore *store;
    Summary summary;
} Reading;

static void add_result(void *context, const StoredResult *result)
{
    Reading *reading = context;
    Bytes replay;
    Error error;
    ASSERT_WORKS(store_result_replay(reading->store, result, 100, &replay, &error));
    char line[64];
    text_format(line, sizeof line, "%d:%d:%u%u%u%u", (int)result->id, replay.data[0],
                result->entrants, result->cup_size, result->cup_place, result->cup_points);
    free(replay.data);
    text_append(reading->summary.text, sizeof(Summary), " ", line);
}

static uint8_t pick(uint32_t *seed, uint32_t count)
{
    *seed = *seed * 1664525 + 1013904223;
    return (uint8_t)((*seed >> 16) % count);
}

static NewResult random_result(uint32_t *seed, Bytes replay)
{
    NewResult added = {{.player_count = 1}, .replay = replay};
    StoredResult *result = &added.result;
    result->cup = pick(seed, 5);
    result->room[0] = "ab"[result->cup % 2];
    result->heat = result->cup ? 1U + pick(seed, 2) : 0;
    result->date = 10 * result->cup + pick(seed, 20);
    result->leads_heat = pick(seed, 2);
    result->leads_cup = pick(seed, 2);
    result->is_private = pick(seed, 3) == 0;
    result->entrants = pick(seed, 9);
    result->cup_size = pick(seed, 9);
    result->cup_place = pick(seed, 9);
    result->cup_points = pick(seed, 9);
    return added;
}

START_TEST(results_are_replaced_found_and_pruned_as_in_memory)
{
    RecordStore *stores[] = {memory_store_create(), tested_store_open(STORE_WRITE)};
    size_t removed[2] = {0}, found = 0;
    uint32_t seed = 1;
    for (uint32_t round = 0; round < 80; round++) {
        uint8_t replay = pick(&seed, 4);
        const NewResult added = random_result(&seed, (Bytes){&replay, 1});
        const ReplayDigest digest = replay_digest(added.replay);
        const ResultQuery query = {.room = round % 3 == 0 ? "a" : NULL,
                                   .cup = round % 4 == 0 ? added.result.cup : 0,
                                   .heat = round % 8 == 0 ? added.result.heat : 0,
                                   .replay = round % 5 == 0 ? &digest : NULL,
                                   .leads_heat = round % 7 == 1,
                                   .leads_cup = round % 7 == 2,
                                   .is_public = round % 7 == 3,
                                   .newest_first = round % 2 == 1,
                                   .offset = round % 6 == 5 ? 2 : 0,
                                   .limit = round % 3 == 2 ? 4 : 0};
        Reading readings[] = {{.store = stores[0]}, {.store = stores[1]}};
        for (size_t i = 0; i < COUNT_OF(stores); i++) {
            NewResult copy = added;
            Error error;
            ASSERT_WORKS(store_add_results(stores[i], (NewResult *[]){&copy}, 1, &error));
            if (round % 20 == 19)
                ASSERT_WORKS(store_prune_results(stores[i], round < 40 ? "b" : NULL, 35,
                                                 &removed[i], &error));
            ASSERT_WORKS(store_results(stores[i], query, add_result, &readings[i], &error));
        }
        ck_assert_str_eq(readings[0].summary.text, readings[1].summary.text);
        ck_assert_uint_eq(removed[0], removed[1]);
        found += readings[0].summary.text[0] != '\0';
    }
    ck_assert(removed[0] > 0 && found > 40);
    store_close(stores[0]);
    store_close(stores[1]);
}
END_TEST

START_TEST(no_error_shows_a_urls_password)
{
    static const char *const malformed[] = {
        "host=db password=SECRET",         "postgresql://me:SECRET%zz@db/x",
        "postgresql://me:a@SECRET@db/x",   "postgresql://me:SECRET/a@db/x",
        "postgresql://me:1/SECRET@db/x",   "postgresql://db/x?password=a&SECRET",
        "postgresql://me:SECRET@db/x?a=b", "postgresql://me:SECRET@[::1/x"};
    Error error;
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        ck_assert_msg(!postgres_store_open(malformed[i], STORE_READ, &error), "%s", malformed[i]);
        ck_assert_msg(!strstr(error.text, "SECRET"), "%s", error.text);
    }
    ck_assert(postgres_url_check("postgres://me:a%40b@db:5432,other/x?user=me@home", &error));

    error_set(&error, "unknown option \"%s\" at 1:2", "--stor=postgres://me:a@SECRET@db:1/x");
    ck_assert_str_eq(error.text, "unknown option \"--stor=postgres://me:*@db:1/x\" at 1:2");

    RecordStore *store = postgres_store_open(
        "postgresql://me:SECRET@/SECRET?host=/nonexistent/SECRET", STORE_WRITE, &error);
    ck_assert(store && !store_remove(store, 1, &error) && error.code == ERROR_IO);
    ASSERT_MENTIONS(error.text, "/nonexistent/*");
    ck_assert_msg(!strstr(error.text, "SECRET"), "%s", error.text);
    store_close(store);
}
END_TEST

RUN_TESTS("sharing", entries_are_replaced_removed_and_dropped_once_expired,
          the_feed_tells_each_store_what_the_others_have_changed,
          a_withheld_record_comes_back_with_its_replay,
          results_are_replaced_found_and_pruned_as_in_memory, no_error_shows_a_urls_password)
