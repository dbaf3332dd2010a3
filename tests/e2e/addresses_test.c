#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

static Outcome run_apart(const char *which)
{
    map_file("dash.tmj", MAP_DASH);
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    const Outcome outcome =
        process_run(ARGV(HAWSER_SOURCE_DIR "/tests/e2e/addresses.sh", HAWSER_BIN_DIR, which));
    ck_assert_msg(outcome.status == 0, "%.1000s %.1000s", outcome.out, outcome.err);
    return outcome;
}

START_TEST(queries_and_play_are_answered_from_the_address_that_was_asked)
{
    Outcome outcome = run_apart("second");
    ASSERT_MENTIONS(outcome.err, "\"address\": \"127.0.0.2:7390\"");
    ck_assert_double_eq(outcome_number(&outcome, "connected"), 1);
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(localhost_resolves_beside_a_lone_link_local_address)
{
    Outcome outcome = run_apart("link-local");
    ASSERT_MENTIONS(outcome.out, "127.0.0.1:7390");
    outcome_destroy(&outcome);
}
END_TEST

RUN_TESTS("addresses", queries_and_play_are_answered_from_the_address_that_was_asked,
          localhost_resolves_beside_a_lone_link_local_address)
