/* What every implementation of RecordStore must do. */
#include "shared/store/memory_store.h"
#include "shared/store/sqlite/database.h"
#include "tests/support/suite.h"
#include "tests/support/tested_store.h"

#include <stdlib.h>

enum { LISTED_MAX = 64, ROUNDS = 300 };

typedef struct {
    Record records[LISTED_MAX];
    int count;
} Listing;

static void collect(void *context, const Record *record)
{
    Listing *listing = context;
    ck_assert_int_lt(listing->count, LISTED_MAX);
    listing->records[listing->count++] = *record;
}

static Listing list(RecordStore *store, RecordQuery query)
{
    Listing listing = {0};
    Error error;
    ck_assert_msg(store_records(store, query, collect, &listing, &error), "%s", error.text);
    return listing;
}

static RecordStore *open_here(void)
{
    Error error;
    RecordStore *store = sqlite_store_open(".", STORE_WRITE, &error);
    ck_assert_msg(store, "%s", error.text);
    return store;
}

/* Its replay is the bytes of its time. */
static Submission submit(RecordStore *store, Record record, PublicKey parent)
{
    Submission submission = {
        record, {parent}, .replay = {(uint8_t *)&record.time_ms, sizeof record.time_ms}};
    Error error;
    ck_assert_msg(store_submit(store, (Submission *[]){&submission}, 1, &error), "%s", error.text);
    submission.replay = (Bytes){0};
    return submission;
}

static void assert_has_replay(RecordStore *store, const Record *record)
{
    Bytes replay;
    Error error;
    ck_assert_msg(store_replay(store, record, 100, &replay, &error), "%s", error.text);
    ck_assert_uint_eq(replay.size, sizeof record->time_ms);
    ck_assert_mem_eq(replay.data, &record->time_ms, replay.size);
    free(replay.data);
    ck_assert(!store_replay(store, record, 1, &replay, &error));
}

static void assert_same_records(RecordStore *a, RecordStore *b, RecordQuery query)
{
    const Listing left = list(a, query);
    const Listing right = list(b, query);
    ck_assert_int_eq(left.count, right.count);
    for (int i = 0; i < left.count; i++) {
        ck_assert_int_eq(left.records[i].id, right.records[i].id);
        ck_assert_uint_eq(left.records[i].place, right.records[i].place);
        ck_assert_str_eq(left.records[i].author.name, right.records[i].author.name);
        ck_assert_int_eq(left.records[i].member_count, right.records[i].member_count);
        for (int seat = 0; seat < left.records[i].member_count; seat++) {
            const Author *ours = &left.records[i].members[seat];
            const Author *theirs = &right.records[i].members[seat];
            ck_assert_str_eq(ours->name, theirs->name);
            ck_assert(key_equal(ours->key, theirs->key) && ours->bot == theirs->bot);
        }
        assert_has_replay(a, &left.records[i]);
        assert_has_replay(b, &left.records[i]);
    }
}

static void assert_same_matches(RecordStore *a, RecordStore *b, RecordSearch search)
{
    Listing left = {0}, right = {0};
    Error error;
    ck_assert(store_search(a, search, collect, &left, &error));
    ck_assert_msg(store_search(b, search, collect, &right, &error), "%s", error.text);
    ck_assert_int_eq(left.count, right.count);
    for (int i = 0; i < left.count; i++) {
        ck_assert_int_eq(left.records[i].id, right.records[i].id);
        ck_assert_uint_eq(left.records[i].place, right.records[i].place);
    }
}

enum { TOTALS_TEXT_SIZE = 256 };

static void describe_course(void *text, const CourseTotals *course)
{
    char one[64];
    text_format(one, sizeof one, "%d: %u and %u, led by %d", course->hash.bytes[0], course->people,
                course->bots, (int)course->leader);
    text_append(text, TOTALS_TEXT_SIZE, "; ", one);
}

static void assert_same_totals(RecordStore *a, RecordStore *b)
{
    char left[TOTALS_TEXT_SIZE] = "", right[TOTALS_TEXT_SIZE] = "";
    Error error;
    ck_assert(store_courses(a, describe_course, left, &error));
    ck_assert_msg(store_courses(b, describe_course, right, &error), "%s", error.text);
    ck_assert_str_eq(left, right);
}

static uint8_t pick(uint32_t *seed, uint32_t count)
{
    *seed = *seed * 1664525 + 1013904223;
    return (uint8_t)((*seed >> 16) % count);
}

static void free_name_in_both(RecordStore *a, RecordStore *b, const char *name)
{
    NameOwners freed[2] = {0};
    Error error;
    ck_assert_int_eq(store_free_name(a, name, &freed[0], &error),
                     store_free_name(b, name, &freed[1], &error));
    ck_assert_uint_eq(freed[0].count, freed[1].count);
    name_owners_clear(&freed[0]);
    name_owners_clear(&freed[1]);
}

static void compare_stores(bool teams)
{
    RecordStore *memory = memory_store_create();
    RecordStore *tested = tested_store_open(STORE_WRITE);
    int verdicts[VERDICT_NO_REPLAY + 1] = {0};
    uint32_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        Record record = {.physics = RULESET_LATEST + (pick(&seed, 5) == 0)};
        record.course.bytes[0] = pick(&seed, 2);
        record.author.name[0] = "AaBbCD"[pick(&seed, 6)];
        record.author.key.bytes[0] = 1 + pick(&seed, 4);
        record.author.bot = pick(&seed, 3) == 0;
        record.time_ms = 100 + pick(&seed, 4);
        if (teams) {
            const Author partner = {{"AaBbCD"[pick(&seed, 6)]}, {{1 + pick(&seed, 4)}}, false, 0};
            record_set_players(&record, (Author[]){record.author, partner}, 2);
        }
        const PublicKey parent = {{pick(&seed, 2)}};
        const Submission ours = submit(memory, record, parent);
        const Submission theirs = submit(tested, record, parent);
        ck_assert_int_eq(ours.verdict, theirs.verdict);
        ck_assert_uint_eq(ours.previous_ms, theirs.previous_ms);
        verdicts[ours.verdict]++;

        const int64_t id = verdicts[VERDICT_BEST] - pick(&seed, 20);
        Error error;
        if (round % 7 == 0)
            ck_assert_int_eq(store_remove(memory, id, &error), store_remove(tested, id, &error));
        if (round % 11 == 0)
            free_name_in_both(memory, tested, record.author.name);
        const FoldedName name = name_fold(record.author.name);
        RecordSearch search = {&record.course, .people = round % 3 != 0, .bots = round % 3 != 1,
                               .offset = (uint32_t)round % 4, .limit = 3};
        assert_same_matches(memory, tested, search);
        search.name = &name;
        search.course = round % 2 ? NULL : search.course;
        search.offset /= 3;
        assert_same_matches(memory, tested, search);
        assert_same_totals(memory, tested);
        if (round % 30 == 29) {
            assert_same_records(memory, tested, (RecordQuery){.any_physics = true});
            assert_same_records(memory, tested, (RecordQuery){.course = &record.course, .top = 2});
        }
    }
    ck_assert(verdicts[VERDICT_BEST] && verdicts[VERDICT_NO_BETTER] &&
              verdicts[VERDICT_NAME_TAKEN]);
    store_close(memory);
    store_close(tested);
}

START_TEST(the_memory_store_answers_as_the_tested_store_does)
{
    compare_stores(false);
}
END_TEST

START_TEST(they_agree_about_teams_too)
{
    compare_stores(true);
}
END_TEST

static const Record slow = {.physics = RULESET_LATEST, .author = {.name = "A"}, .time_ms = 900};

/* SQLite calls it after a commit, with the write lock released. Another server takes that instant
 * to remove whatever record there is, and to save the slow one again. */
static int save_again(void *other, sqlite3 *database, const char *name, int pages)
{
    (void)name;
    (void)pages;
    sqlite3_wal_hook(database, NULL, NULL);
    const Listing listing = list(other, (RecordQuery){0});
    ck_assert(listing.count == 0 || store_remove(other, listing.records[0].id, &(Error){0}));
    ck_assert_int_eq(submit(other, slow, (PublicKey){0}).verdict, VERDICT_BEST);
    return SQLITE_OK;
}

START_TEST(a_record_saved_again_just_as_it_is_removed_or_beaten_keeps_its_replay)
{
    RecordStore *store = open_here();
    RecordStore *other = open_here();
    submit(store, slow, (PublicKey){0});
    const int64_t id = list(store, (RecordQuery){0}).records[0].id;
    sqlite3_wal_hook(sqlite_of(store)->database, save_again, other);
    ck_assert(store_remove(store, id, &(Error){0}));
    assert_has_replay(store, &slow);

    Record fast = slow;
    fast.time_ms = 800;
    sqlite3_wal_hook(sqlite_of(store)->database, save_again, other);
    submit(store, fast, (PublicKey){0});
    ck_assert_uint_eq(list(store, (RecordQuery){0}).records[0].time_ms, slow.time_ms);
    assert_has_replay(store, &slow);
    store_close(other);
    store_close(store);
}
END_TEST

RUN_TESTS("store_contract", the_memory_store_answers_as_the_tested_store_does,
          a_record_saved_again_just_as_it_is_removed_or_beaten_keeps_its_replay,
          they_agree_about_teams_too)
