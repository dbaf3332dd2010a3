#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define CHECK(...) process_run(ARGV("hawser-cli", "course", "check", __VA_ARGS__))
#define FLOOR "{'type':'solid','x':-50,'y':0,'width':1000,'height':10}"
#define ICE "{'type':'slick','x':100,'y':-5,'width':40,'height':10}"
#define ANCHOR "{'type':'anchor','point':true,'x':300,'y':-150}"
#define GATE "{'type':'checkpoint','x':400,'y':-200,'width':10,'height':200}"
#define CLIFF "{'type':'solid','x':200,'y':-400,'width':10,'height':400}"

static void assert_refused(Outcome outcome, int status, const char *cause)
{
    ck_assert_int_eq(outcome.status, status);
    ASSERT_MENTIONS(outcome.err, cause);
    ck_assert_str_eq(outcome.out, "");
    outcome_destroy(&outcome);
}

START_TEST(it_counts_shapes_and_sums_overlapping_areas)
{
    Outcome outcome =
        CHECK(map_file("pier.tmj", MAP_WITH("", MAP_LAYER(FLOOR "," ICE "," ANCHOR "," GATE))));
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_uint_eq(strlen(outcome_text(&outcome, "hash")), 32);
    ck_assert_double_eq(outcome_number(&outcome, "solids"), 2);
    ck_assert_double_eq(outcome_number(&outcome, "solid_area"), 100 + 4);
    ck_assert_double_eq(outcome_number(&outcome, "anchors"), 1);
    ck_assert_double_eq(outcome_number(&outcome, "checkpoints"), 1);
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(the_picture_has_a_par_and_keeps_the_title_as_text)
{
    map_file("pier.tmj", MAP_WITH("{'name':'title','value':'<b> & co'}", MAP_LAYER(FLOOR)));
    Outcome outcome = CHECK("pier.tmj", "--svg", "pier.svg");
    ck_assert_int_eq(outcome.status, 0);
    char *svg = scratch_read("pier.svg");
    ASSERT_MENTIONS(svg, ">&#60;b&#62; &#38; co</text>");
    ASSERT_MENTIONS(svg, "par 0:0");
    ASSERT_MENTIONS(svg, " m/s<");
    free(svg);
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(an_unsolved_course_is_drawn_with_its_dead_end)
{
    map_file("pier.tmj", MAP_WITH("", MAP_LAYER(FLOOR "," CLIFF)));
    Outcome outcome = CHECK("pier.tmj", "--svg", "pier.svg", "--time-limit", "0.2");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_MENTIONS(outcome.err, "warning: pier: unsolved");
    char *svg = scratch_read("pier.svg");
    ASSERT_MENTIONS(svg, "got this far");
    free(svg);
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(failures_name_their_cause)
{
    map_file("pier.tmj", MAP_OF("", MAP_LAYER(MAP_START)));
    assert_refused(CHECK("pier.tmj"), 1, "no finish");
    assert_refused(CHECK("pier.tmj", "--svg", "./pier.tmj"), 2, "would overwrite the course");
    assert_refused(CHECK("girders", "--svg", "nowhere/a.svg"), 1, "nowhere/a.svg: cannot write");
}
END_TEST

START_TEST(the_list_gives_kit_par_and_title)
{
    Outcome outcome = process_run(ARGV("hawser-cli", "courses"));
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_MENTIONS(outcome.out, "girders            classic   0:04.");
    ASSERT_MENTIONS(outcome.out, "  The Quay\n");
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(a_proof_adds_its_figures_and_takes_only_a_solo_race)
{
    Outcome outcome = CHECK("girders", "--prove");
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_MENTIONS(outcome.out, "\"checkpoints\": 1, \"par_ms\": 4204, \"jitter\": 0.");
    outcome_destroy(&outcome);
    assert_refused(CHECK("leg-up", "--prove"), 1, "only races for one racer");
    assert_refused(CHECK("girders", "--prove", "--route", "/dev/null"), 1, "does not finish");
    assert_refused(CHECK("girders", "--route", "/dev/null"), 2, "--route needs --prove");
}
END_TEST

/* A box goes 30 m under a boom that is 20 m up. */
#define TASK(objects)                                                                 \
    MAP_OF("{'name':'kit','value':'crane'}",                                          \
           MAP_LAYER(FLOOR ",{'type':'boom','x':0,'y':-210,'width':400,'height':10}," \
                           "{'type':'box','x':20,'y':-20,'width':60,'height':20},"    \
                           "{'type':'cell','x':320,'y':-20,'width':60,'height':20}" objects))

START_TEST(a_task_is_proved_by_the_ace_and_a_lesser_skill_is_slower)
{
    Outcome proof = CHECK(map_file("task.tmj", TASK("")), "--prove");
    Outcome ace = process_run(ARGV("hawser-cli", "sim", "task.tmj", "--pilot"));
    Outcome fair = process_run(ARGV("hawser-cli", "sim", "task.tmj", "--pilot", "--skill", "fair"));
    ck_assert_str_eq(proof.err, "");
    ck_assert_double_eq(outcome_number(&proof, "par_ms"), outcome_number(&ace, "time_ms"));
    ck_assert_double_gt(outcome_number(&fair, "time_ms"), outcome_number(&ace, "time_ms"));
    outcome_destroy(&proof);
    outcome_destroy(&ace);
    outcome_destroy(&fair);
}
END_TEST

START_TEST(an_impossible_task_is_warned_of_and_not_solved)
{
    Outcome walled = CHECK(map_file("walled.tmj", TASK("," CLIFF)));
    ASSERT_MENTIONS(walled.err, "at x = 20.5 is too high");
    outcome_destroy(&walled);
    assert_refused(process_run(ARGV("hawser-cli", "solve", "walled.tmj")), 1,
                   "unsolved: box 1 cannot be seated");
}
END_TEST

RUN_TESTS("course check", a_task_is_proved_by_the_ace_and_a_lesser_skill_is_slower,
          an_impossible_task_is_warned_of_and_not_solved,
          a_proof_adds_its_figures_and_takes_only_a_solo_race,
          it_counts_shapes_and_sums_overlapping_areas,
          the_picture_has_a_par_and_keeps_the_title_as_text,
          an_unsolved_course_is_drawn_with_its_dead_end, failures_name_their_cause,
          the_list_gives_kit_par_and_title)
