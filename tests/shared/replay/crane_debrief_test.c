#include "shared/bot/pilot.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/builtin/namesake.h"
#include "shared/replay/crane_debrief.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdio.h>

static void hold(InputTrack *track, uint32_t tick, double trolley, double hoist)
{
    input_track_set(track, tick,
                    input_alone((Input){.move = axis_from(trolley), .reel = axis_from(hoist)}));
}

static CraneDebrief grade(InputTrack *track, const Course *course, uint32_t ticks)
{
    const CraneDebrief debrief = crane_debrief_of_track(track, &course->level, ticks);
    input_track_destroy(track);
    return debrief;
}

START_TEST(a_box_that_was_never_seated_keeps_its_strikes_and_their_reasons)
{
    Course *quay = catalogue_builtin("quay");
    InputTrack track = {0};
    hold(&track, 60, 0, 1);
    hold(&track, 240, 0, 0);
    const CraneDebrief debrief = grade(&track, quay, 360);
    const BoxDebrief *box = &debrief.boxes[0];
    ck_assert(!debrief.progress.finished && !box->seated);
    ck_assert_uint_eq(box->figures.strikes, 1);
    ck_assert_uint_eq(box->figures.penalty_ms, 4000);
    ck_assert_uint_eq(box->figures.time_ms, 5000 + 4000); /* the clock starts at the first input */
    ck_assert_double_eq_tol(box->figures.effort, 3, 1e-9);
    ck_assert_uint_eq(debrief.boxes[1].figures.time_ms, 0);

    char text[PENALTY_TEXT_SIZE];
    ck_assert_uint_eq(debrief.penalty_count, 1);
    ck_assert_str_eq(penalty_reasons_text(text, &debrief.penalties[0]), "Down 4.0 m/s, limit 2");
    /* It has 5 m to go: 2 m in the second that the hoist takes to reach 4 m/s, and then 3 m. */
    ck_assert_double_eq_tol(debrief.penalties[0].clock_ms, 1750, 35);
    course_release(quay);
}
END_TEST

START_TEST(a_steady_acceleration_swings_the_load_to_twice_its_lean)
{
    Course *quay = catalogue_builtin("quay");
    quay->level.tuning.crane.trolley_accel = 1;
    quay->level.tuning.crane.damping = 0;
    InputTrack track = {0};
    hold(&track, 0, 1, 0);
    ck_assert_double_eq_tol(grade(&track, quay, 240).total.peak_swing, 2 * atan(1.0 / 30), 1e-4);
    course_release(quay);
}
END_TEST

START_TEST(the_boxes_add_up_to_the_run)
{
    Course *quay = catalogue_builtin("quay");
    Route route = pilot_route(&quay->level, NULL, NULL);
    quay->level.tuning.crane.clean_descent = 0.001;
    const CraneDebrief debrief = grade(&route.track, quay, route.progress.ticks);
    ck_assert(debrief.progress.finished);
    ck_assert_uint_eq(debrief.total.time_ms, route.progress.time_ms + 6 * 3000);
    ck_assert_uint_eq(debrief.total.penalty_ms, 6UL * 3000);
    ck_assert_uint_eq(debrief.penalty_count, 6);
    DebriefFigures sum = {0};
    for (uint32_t i = 0; i < debrief.box_count; i++) {
        ck_assert(debrief.boxes[i].seated && debrief.boxes[i].landing.scuffed);
        ck_assert(debrief.penalties[i].box == i && debrief.penalties[i].event == CRANE_SCUFF);
        ASSERT_MENTIONS(debrief.penalties[i].reasons.lines[0], "m/s, limit 0.001");
        sum.time_ms += debrief.boxes[i].figures.time_ms;
        sum.effort += debrief.boxes[i].figures.effort;
    }
    ck_assert_uint_eq(sum.time_ms, debrief.total.time_ms);
    ck_assert_double_eq_tol(sum.effort, debrief.total.effort, 1e-6);
    course_release(quay);
}
END_TEST

START_TEST(penalties_past_the_lists_end_are_still_counted)
{
    enum { STRIKES = DEBRIEF_PENALTIES_MAX + 6, ROUND = 6 * TICK_HZ };
    Course *quay = catalogue_builtin("quay");
    InputTrack track = {0};
    for (uint32_t i = 0; i < STRIKES; i++) {
        hold(&track, i * ROUND, 0, 1);
        hold(&track, i * ROUND + 4 * TICK_HZ, 0, -1);
    }
    const CraneDebrief debrief = grade(&track, quay, STRIKES * ROUND);
    ck_assert_uint_eq(debrief.penalty_count, DEBRIEF_PENALTIES_MAX);
    ck_assert_uint_eq(debrief.total.strikes, STRIKES);
    course_release(quay);
}
END_TEST

/* In metres: ground at y = 0, a boom at 20, a box at x = 0 and its cell at 40. */
static Course *task_with(const char *obstacle)
{
    char map[1024];
    snprintf(map, sizeof map,
             MAP_OF("{'name':'kit','type':'string','value':'crane'}",
                    MAP_LAYER("{'class':'solid','x':-200,'y':0,'width':900,'height':20},"
                              "{'class':'boom','x':-100,'y':-210,'width':600,'height':10},"
                              "{'class':'box','x':-20,'y':-20,'width':40,'height':20},"
                              "{'class':'cell','x':380,'y':-20,'width':40,'height':20},{%s}")),
             obstacle);
    return map_load(map);
}

START_TEST(a_drawn_task_names_what_was_struck)
{
    static const struct {
        const char *obstacle;
        double trolley, hoist;
        const char *reason;
    } cases[] = {
        {"'class':'keep_out','x':100,'y':-190,'width':50,'height':190", 0.5, 0,
         "Entered a keep-out zone"},
        {"'class':'solid','x':100,'y':-190,'width':50,'height':190", 0.5, 0, "Hit a side"},
        {"'class':'solid','x':-50,'y':-180,'width':100,'height':20", 0, -1,
         "Hit something overhead"},
        {"'class':'solid','x':-50,'y':-50,'width':100,'height':5", 0, 0.2,
         "Came down, but not on the box"},
        {"'class':'solid','x':200,'y':-10,'width':10,'height':10", 0, 1, "Down 4.0 m/s, limit 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course *course = task_with(cases[i].obstacle);
        InputTrack track = {0};
        hold(&track, 0, cases[i].trolley, cases[i].hoist);
        const CraneDebrief debrief = grade(&track, course, 20 * TICK_HZ);
        char text[PENALTY_TEXT_SIZE];
        ck_assert_str_eq(penalty_reasons_text(text, &debrief.penalties[0]), cases[i].reason);
        course_release(course);
    }
}
END_TEST

START_TEST(a_course_is_compared_with_the_built_in_of_its_name)
{
    Course *gale = catalogue_builtin("gale");
    Error error;
    ck_assert(course_tune(gale, "gravity", 20, &error) && course_finalize(gale, &error));
    const Tuning usual = namesake_tuning(gale);
    const TuningKey *key = namesake_next_change(&gale->level, &usual, NULL);
    ck_assert_str_eq(key->name, "gravity");
    ck_assert_ptr_null(namesake_next_change(&gale->level, &usual, key));
    ck_assert(!namesake_has_other_layout(gale));
    course_release(gale);

    Course *impostor = catalogue_builtin("girders");
    text_copy(impostor->name, sizeof impostor->name, "ropeway");
    ck_assert(namesake_has_other_layout(impostor));
    course_release(impostor);
}
END_TEST

RUN_TESTS("crane_debrief", a_box_that_was_never_seated_keeps_its_strikes_and_their_reasons,
          a_steady_acceleration_swings_the_load_to_twice_its_lean, the_boxes_add_up_to_the_run,
          penalties_past_the_lists_end_are_still_counted, a_drawn_task_names_what_was_struck,
          a_course_is_compared_with_the_built_in_of_its_name)
