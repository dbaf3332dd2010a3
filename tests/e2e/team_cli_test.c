/* The offline commands on team courses. */
#include "tests/support/hosting.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdlib.h>

START_TEST(a_teams_replay_is_verified_traced_and_reported)
{
    Outcome sim =
        process_run(ARGV("hawser-cli", "sim", "leg-up", "--pilot", "--record", "r.hawser"));
    Outcome verify = process_run(ARGV("hawser-cli", "verify", "r.hawser"));
    ck_assert(json_is_true(json_object_get(verify.json, "finished")));
    ck_assert_str_eq(sim.out, verify.out);
    Outcome trace = process_run(ARGV("hawser-cli", "trace", "r.hawser"));
    ASSERT_MENTIONS(trace.out, ",checkpoints,respawns,x_1,y_1,vx_1,");
    ASSERT_MENTIONS(trace.out, ",respawns_1,seconds,time_ms,move_x,");
    ASSERT_MENTIONS(trace.out, ",respawn_1,aim_1\n0,");
    Outcome report = process_run(ARGV("hawser-cli", "report", "r.hawser"));
    ASSERT_MENTIONS(report.out, " in seat 1");
    Outcome check = process_run(ARGV("hawser-cli", "course", "check", "leg-up"));
    ck_assert_double_eq(outcome_number(&check, "seats"), 2);
    outcome_destroy(&sim);
    outcome_destroy(&verify);
    outcome_destroy(&trace);
    outcome_destroy(&report);
    outcome_destroy(&check);
}
END_TEST

START_TEST(a_stored_replay_of_format_2_verifies)
{
    Outcome verify = process_run(
        ARGV("hawser-cli", "verify", HAWSER_SOURCE_DIR "/tests/fixtures/crane-duo-2.hawser"));
    ck_assert_msg(json_is_true(json_object_get(verify.json, "finished")), "%s", verify.err);
    outcome_destroy(&verify);
}
END_TEST

START_TEST(a_seat_that_the_course_lacks_is_refused)
{
    scratch_write("third.jsonl", "{\"tick\": 0, \"seat\": 2, \"move_x\": 1}\n");
    assert_fails(ARGV("hawser-cli", "sim", "leg-up", "--inputs", "third.jsonl"), 1,
                 "plays seat 2, but the course has only seats 0 to 1");
    assert_fails(ARGV("hawser-cli", "sim", "girders", "--inputs", "third.jsonl"), 1,
                 "for one player");
    assert_fails(ARGV("hawser-cli", "sim", "leg-up", "--controller", "cat", "--seat", "2"), 1,
                 "no seat 2");
}
END_TEST

#define SIM(...)                                                                                   \
    process_run(ARGV("hawser-cli", "sim", "leg-up", "--ticks", "30", "--controller-timeout", "60", \
                     __VA_ARGS__))

START_TEST(a_controller_drives_its_seat_and_sees_its_partner)
{
    scratch_write("first.jsonl", "{\"tick\": 0, \"brace\": true}\n");
    scratch_write("both.jsonl",
                  "{\"tick\": 0, \"climb\": true}\n{\"tick\": 0, \"seat\": 1, \"move_x\": 1}\n");
    Outcome scripted = SIM("--inputs", "both.jsonl");
    Outcome one = SIM("--inputs", "first.jsonl", "--seat", "1", "--controller",
                      "while read -r line; do echo \"$line\" > seen; echo '{\"move_x\": 1}'; done");
    ck_assert_str_eq(outcome_text(&one, "hash"), outcome_text(&scripted, "hash"));

    Outcome last = process_run(ARGV("cat", "seen"));
    ck_assert_double_eq(outcome_number(&last, "seat"), 1);
    const json_t *partner = json_array_get(json_object_get(last.json, "partners"), 0);
    ck_assert(json_is_true(json_object_get(partner, "braced")));
    ck_assert_double_lt(json_number_value(json_object_get(partner, "x")) + 1.5,
                        outcome_number(&last, "x"));

    const char *by_seat = "while read -r line; do case $line in"
                          " *'\"partners\": [{'*'\"seat\": 1,'*) echo '{\"brace\": true}';;"
                          " *) echo '{\"move_x\": 1}';; esac; done";
    Outcome each = SIM("--controller", by_seat);
    ck_assert_str_eq(outcome_text(&each, "hash"), outcome_text(&scripted, "hash"));
    outcome_destroy(&scripted);
    outcome_destroy(&one);
    outcome_destroy(&last);
    outcome_destroy(&each);
}
END_TEST

RUN_TESTS("team commands", a_teams_replay_is_verified_traced_and_reported,
          a_stored_replay_of_format_2_verifies, a_seat_that_the_course_lacks_is_refused,
          a_controller_drives_its_seat_and_sees_its_partner)
