#include "shared/base/memory.h"
#include "shared/sim/tuning.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>

#define CLI(...) ARGV("hawser-cli", __VA_ARGS__)
#define FLOOR "{'type':'solid','x':-50,'y':0,'width':1000,'height':10}"

static Outcome succeed(const char *const *argv)
{
    const Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "exit %d: %s", outcome.status, outcome.err);
    ck_assert_str_eq(outcome.err, "");
    return outcome;
}

static void assert_prints(const char *const *argv, const char *part)
{
    Outcome outcome = succeed(argv);
    ASSERT_MENTIONS(outcome.out, part);
    outcome_destroy(&outcome);
}

START_TEST(every_command_has_help_and_a_version)
{
    assert_prints(CLI("--version"), "hawser-cli " HAWSER_VERSION "\n");
    const char *const commands[] = {"sim", "solve", "tuning"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_prints(CLI("--help"), commands[i]);
        assert_prints(CLI(commands[i], "--help"), "--set KEY=VALUE");
        assert_prints(CLI(commands[i], "--version"), "hawser-cli " HAWSER_VERSION "\n");
    }
}
END_TEST

START_TEST(bad_usage_exits_with_2)
{
    assert_fails(ARGV("hawser-cli"), 2, "expected COMMAND");
    assert_fails(CLI("fly", "girders"), 2, "unknown command \"fly\"");
    assert_fails(CLI("sim"), 2, "expected COURSE");
    assert_fails(CLI("sim", "girders", "quay"), 2, "unexpected argument \"quay\"");
    assert_fails(CLI("sim", "girders", "--fast"), 2, "unknown option \"--fast\"");
    assert_fails(CLI("sim", "girders", "--ticks"), 2, "--ticks needs a value");
    assert_fails(CLI("sim", "girders", "--ticks", "-1"), 2, "whole number");
    assert_fails(CLI("sim", "girders", "--pilot", "--inputs", "a"), 2, "only one of");
    assert_fails(CLI("sim", "girders", "--set", "gravity"), 2, "gravity=9.8");
    assert_fails(CLI("sim", "girders", "--set", "gravy=1"), 2, "no tuning key \"gravy\"");
    assert_fails(CLI("sim", "girders", "--set", "gravity=-1"), 2, "from 0 to 200");
    assert_fails(CLI("sim", "girders", "--set", "min_rope=99"), 2, "more than max_rope");
}
END_TEST

START_TEST(a_bad_file_exits_with_1)
{
    assert_fails(CLI("sim", "girder"), 1, "the built-in ones are: girders");
    assert_fails(CLI("tuning", map_file("pier.tmj", MAP_OF("", MAP_LAYER(MAP_START)))), 1,
                 "hawser-cli: pier.tmj: no finish: give one object the class \"finish\"\n");
    assert_fails(CLI("sim", "girders", "--inputs", scratch_write("a.jsonl", "{\"tick\":0}\nrun")),
                 1, "a.jsonl: line 2");
}
END_TEST

START_TEST(a_failed_write_exits_with_1)
{
    assert_fails(CLI("sim", "girders", "--trace", "absent/t.csv"), 1, "absent/t.csv");
    assert_fails(CLI("sim", "girders", "--ticks", "1", "--trace", "/dev/full"), 1, "No space");
    const char *program = HAWSER_BIN_DIR "/hawser-cli";
    assert_fails(ARGV("sh", "-c", "exec \"$0\" tuning girders >/dev/full", program), 1,
                 "standard output");
}
END_TEST

START_TEST(an_unfinished_run_has_a_hash_but_no_time)
{
    Outcome idle = succeed(CLI("sim", "girders"));
    ck_assert(json_is_false(json_object_get(idle.json, "finished")));
    ck_assert(json_is_null(json_object_get(idle.json, "time_ms")));
    ck_assert_double_eq(outcome_number(&idle, "ticks"), 36000);
    const char *hash = outcome_text(&idle, "hash");
    ck_assert_uint_eq(strlen(hash), 16);
    ck_assert_uint_eq(strspn(hash, "0123456789abcdef"), 16);
    outcome_destroy(&idle);
}
END_TEST

START_TEST(the_solved_script_finishes_as_the_pilot_does_traced_or_not)
{
    Outcome script = succeed(CLI("solve", "girders"));
    Outcome run = succeed(CLI("sim", "girders", "--inputs", scratch_write("route", script.out)));
    ck_assert(json_is_true(json_object_get(run.json, "finished")));
    const double ticks = outcome_number(&run, "ticks");
    ck_assert_double_gt(outcome_number(&run, "time_ms"), (ticks - 1) * 1000 / 60);
    ck_assert_double_le(outcome_number(&run, "time_ms"), ticks * 1000 / 60 + 0.5);
    assert_prints(CLI("sim", "girders", "--pilot", "--trace", "t.csv"), run.out);
    outcome_destroy(&script);
    outcome_destroy(&run);
}
END_TEST

START_TEST(an_unsolved_course_says_how_far_the_search_got)
{
    map_file("walled.tmj", MAP_WITH("", MAP_LAYER(FLOOR ",{'type':'slick','x':50,'y':-900,"
                                                        "'width':10,'height':1900}")));
    assert_fails(CLI("solve", "walled.tmj", "--time-limit", "1"), 1,
                 "walled: unsolved: the best attempt passed 0 of 0 checkpoints and reached x = ");
    assert_fails(CLI("solve", "girders", "--time-limit", "0"), 1, "longer --time-limit");
}
END_TEST

START_TEST(row_n_of_a_trace_is_the_state_after_n_ticks)
{
    map_file("drop.tmj", MAP_WITH("", MAP_LAYER(FLOOR)));
    assert_prints(
        CLI("sim", "drop.tmj", "--ticks", "120", "--set", "gravity=6", "--trace", "t.csv"),
        "\"ticks\": 120");
    char *trace = scratch_read("t.csv");
    ASSERT_MENTIONS(trace, "tick,x,y,vx,vy,grounded,attached,anchor_x,anchor_y,rope_length");
    ASSERT_MENTIONS(trace, "\n0,0,10,0,0,0,0,");
    ck_assert_ptr_null(strstr(trace, "\n121,"));

    ASSERT_MENTIONS(trace, "\n60,0,");
    char *cell = strstr(trace, "\n60,0,") + strlen("\n60,0,");
    ck_assert_double_eq_tol(strtod(cell, &cell), 10 - 6.0 / 2, 0.02);
    ck_assert_double_eq(strtod(cell + 1, &cell), 0);
    ck_assert_double_eq_tol(strtod(cell + 1, &cell), -6, 1e-9);

    ASSERT_MENTIONS(trace, "\n120,0,");
    cell = strstr(trace, "\n120,0,") + strlen("\n120,0,");
    ck_assert_double_eq_tol(strtod(cell, &cell), 0.5, 1e-6);
    ASSERT_MENTIONS(cell, ",0,0,1,0,");
    free(trace);
}
END_TEST

START_TEST(tuning_lists_every_key_exactly)
{
    Outcome outcome = succeed(CLI("tuning", "girders", "--set", "gravity=0.30000000000000004",
                                  "--set", "keep_spin=false"));
    ck_assert_double_eq(outcome_number(&outcome, "gravity"), 0.1 + 0.2);
    ck_assert_double_eq(outcome_number(&outcome, "keep_spin"), 0);
    ASSERT_MENTIONS(outcome.out, "\"release_boost\": 1.1,");
    for (const TuningKey *key = tuning_keys; key->name; key++)
        ck_assert_int_eq(json_is_number(json_object_get(outcome.json, key->name)),
                         tuning_find(GAME_RACE, key->name) != NULL);
    outcome_destroy(&outcome);
    assert_prints(CLI("tuning", "girders", "--explain"), "downward acceleration (0 to 200)");
}
END_TEST

RUN_TESTS("cli", every_command_has_help_and_a_version, bad_usage_exits_with_2,
          a_bad_file_exits_with_1, a_failed_write_exits_with_1,
          an_unfinished_run_has_a_hash_but_no_time,
          the_solved_script_finishes_as_the_pilot_does_traced_or_not,
          an_unsolved_course_says_how_far_the_search_got,
          row_n_of_a_trace_is_the_state_after_n_ticks, tuning_lists_every_key_exactly)
