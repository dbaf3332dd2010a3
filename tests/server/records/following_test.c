/* Two record queues on one store, as two servers have. */
#include "server/records/records.h"
#include "tests/support/suite.h"
#include "tests/support/tested_store.h"

static double now;

static RecordQueue *open_queue(void)
{
    Error error;
    RecordQueue *records = records_create(tested_store_open(STORE_WRITE), &error);
    ck_assert_msg(records, "%s", error.text);
    return records;
}

/* One turn of asking the store, and all that follows from it. */
static void follow(RecordQueue *records)
{
    now += FOLLOW_SECONDS;
    records_follow(records, now, 100);
    while (!records_are_idle(records)) {
        records_update(records);
        records_wait(records);
    }
}

static json_int_t value_of(const RecordQueue *records, const char *key, int64_t date)
{
    return json_integer_value(shared_entries_get(records_entries(records), "ban", key, date));
}

START_TEST(an_entry_reaches_the_other_server_and_an_unsaved_one_is_not_overwritten)
{
    RecordQueue *ours = open_queue(), *theirs = open_queue();
    SharedEntries *entries = records_entries(ours);
    shared_entries_put(records_entries(theirs), "ban", "a", json_integer(1), 200);
    ck_assert(value_of(theirs, "a", 199) == 1 && value_of(theirs, "a", 200) == 0);
    follow(theirs);

    records_follow(ours, now, 100);
    records_update(ours);
    shared_entries_put(entries, "ban", "b", json_integer(2), 0); /* while the store is being read */
    records_wait(ours);
    records_update(ours);
    ck_assert(value_of(ours, "a", 100) == 1 && value_of(ours, "b", 100) == 2);
    ck_assert(!shared_entries_are_saved(entries));

    shared_entries_remove(entries, "ban", "a");
    ck_assert(records_drain(ours, &(Error){0}));
    const uint64_t version = shared_entries_version(records_entries(theirs), "ban");
    follow(theirs);
    ck_assert(value_of(theirs, "a", 100) == 0 && value_of(theirs, "b", 100) == 2);
    ck_assert_uint_gt(shared_entries_version(records_entries(theirs), "ban"), version);
    records_destroy(ours);
    records_destroy(theirs);
}
END_TEST

START_TEST(boards_and_names_follow_another_server_in_one_turn)
{
    RecordQueue *records = open_queue();
    const CourseHash course = {{7}};
    const CachedCourse *cached = records_hold_boards(records, course);
    const CachedBoard *board = &cached->records.boards[false];
    const PlayerKeys stranger = {.key = {{9}}};
    follow(records);

    RecordStore *other = tested_store_open(STORE_WRITE);
    Submission submission = {
        {.course = course, .physics = RULESET_1, .author = {"Ann", {{1}}}, .time_ms = 900},
        .replay = {(uint8_t[]){1}, 1}};
    ck_assert(store_submit(other, (Submission *[]){&submission}, 1, &(Error){0}));
    follow(records);
    ck_assert(board->leaders.total == 1 && cached->records.record_replay.size == 1);
    ck_assert_int_eq(records_judge_name(records, "ANN", stranger), NAME_TAKEN);

    NameOwners freed = {0};
    ck_assert(store_remove(other, 1, &(Error){0}) &&
              store_free_name(other, "Ann", &freed, &(Error){0}));
    name_owners_clear(&freed);
    follow(records);
    ck_assert(board->leaders.total == 0 && cached->records.record_replay.size == 0);
    ck_assert_int_eq(records_judge_name(records, "ANN", stranger), NAME_FREE);
    store_close(other);
    records_destroy(records);
}
END_TEST

RUN_TESTS("following", an_entry_reaches_the_other_server_and_an_unsaved_one_is_not_overwritten,
          boards_and_names_follow_another_server_in_one_turn)
