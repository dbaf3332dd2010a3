#include "client/game/crane_hint.h"
#include "shared/base/memory.h"
#include "shared/bot/coach.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/crane_grading.h"
#include "shared/sim/ticks.h"
#include "tests/support/suite.h"

#include <string.h>

enum { PATIENCE = 600 * TICK_HZ, DELAY_MAX = 32 };

static const char *const levels[] = {"workshop-crane", "calm", "quay", "gale"};

/* Presses whole keys, `delay` ticks after the coach asks. */
static void follow_coach(Crane *crane, const Level *level, int delay)
{
    Input asked[DELAY_MAX] = {0};
    for (int tick = 0; tick < PATIENCE && !crane->progress.finished; tick++) {
        const Advice advice = coach_advice(crane, level);
        asked[(tick + delay) % DELAY_MAX] = (Input){
            .move = axis_from(advice.push),
            .reel = axis_from((advice.hoist == HOIST_LOWER) - (advice.hoist == HOIST_LIFT))};
        crane_step(crane, asked[tick % DELAY_MAX], level);
    }
}

START_TEST(the_coach_leads_over_stacks_under_zones_and_with_a_drive_by_force)
{
    static const char *const tasks[] = {"over-the-stack", "keep-out", "heavy-lift"};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        Course *course = catalogue_builtin(tasks[i]);
        Crane crane;
        crane_start(&crane, &course->level);
        follow_coach(&crane, &course->level, 12);
        ck_assert_msg(crane.progress.finished && crane.strikes == 0, "%s", tasks[i]);
        course_release(course);
    }
}
END_TEST

START_TEST(who_follows_the_coach_a_little_late_loads_the_ship_with_no_strike)
{
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Course *course = catalogue_builtin(levels[i]);
        for (int delay = 9; delay <= 18; delay += 3) {
            Crane crane;
            crane_start(&crane, &course->level);
            follow_coach(&crane, &course->level, delay);
            ck_assert_msg(crane.progress.finished && crane.strikes == 0, "%s, %d ticks late",
                          levels[i], delay);
        }
        course_release(course);
    }
}
END_TEST

/* Holds the lowering key for `held` ticks of every half second, and is watched at 10 Hz. */
static Reasons lower(Crane *crane, const Level *level, int held)
{
    StrikeWatch watch = {0};
    const uint32_t since = crane->last_event_tick;
    for (int tick = 0; tick < PATIENCE && crane->last_event_tick == since;) {
        const Input input = {.reel = axis_from(tick % 30 < held)};
        strike_watch_update(&watch, crane, input, level);
        for (int i = 0; i < 6; i++, tick++)
            crane_step(crane, input, level);
        strike_watch_update(&watch, crane, input, level);
    }
    return watch.reasons;
}

static Crane carrying_over(double x, const Level *level)
{
    Crane crane;
    crane_start(&crane, level);
    crane.carrying = true;
    crane.trolley_x = x;
    return crane;
}

START_TEST(the_workshops_taps_latch_and_seat_clean_on_the_quay)
{
    Course *workshop = catalogue_builtin("workshop-crane");
    Course *quay = catalogue_builtin("quay");
    Crane cranes[] = {{.swing.length = 14}, carrying_over(quay_cell(0).x, &quay->level)};
    for (int i = 0; i < 2; i++) {
        const char *hint = workshop->hints.cued[crane_hint_for(&cranes[i], &quay->level)];
        ck_assert_ptr_nonnull(strstr(hint, "short taps of {reel_out}"));
        const Grading shown = grading_to_teach(&cranes[i], &workshop->level);
        ck_assert_double_eq(shown.limits[MEASURE_DESCENT], i == 0 ? 2 : 1.5);
        lower(&cranes[i], &quay->level, 12);
        ck_assert_int_eq(cranes[i].last_event, i == 0 ? CRANE_LATCH : CRANE_SEAT);
    }
    course_release(quay);
    course_release(workshop);
}
END_TEST

START_TEST(a_strike_names_its_figure_and_lifting_is_the_way_out)
{
    Course *quay = catalogue_builtin("quay");
    const Level *level = &quay->level;
    Crane crane;
    crane_start(&crane, level);
    const Reasons reasons = lower(&crane, level, 30);
    ck_assert_int_eq(reasons.count, 1);
    ck_assert_str_eq(reasons.lines[0], "Down 4.0 m/s, limit 2");
    ck_assert_int_eq(coach_advice(&crane, level).hoist, HOIST_LIFT);
    ck_assert_int_eq(crane_hint_for(&crane, level), CUE_HOIST);
    follow_coach(&crane, level, 12);
    ck_assert(crane.progress.finished && crane.strikes == 1);

    crane = carrying_over(quay_cell(0).x + 1.5, level);
    ck_assert_str_eq(lower(&crane, level, 30).lines[0], "Off centre 1.5 m, limit 1");
    crane = carrying_over(0, level);
    ck_assert_str_eq(lower(&crane, level, 30).lines[0], "Down 4.0 m/s, limit 2");
    course_release(quay);
}
END_TEST

START_TEST(a_strikes_reason_outlasts_frames_that_take_a_second)
{
    Course *quay = catalogue_builtin("quay");
    Crane crane;
    crane_start(&crane, &quay->level);
    StrikeWatch watch = {0};
    const Input down = {.reel = AXIS_MAX};
    for (int tick = 0; tick <= 4 * TICK_HZ; tick++) {
        if (tick % TICK_HZ == 0)
            strike_watch_update(&watch, &crane, down, &quay->level);
        crane_step(&crane, down, &quay->level);
    }
    ck_assert_int_eq(watch.reasons.count, 1);
    ck_assert_str_eq(strike_watch_recall(&watch, 0).lines[0], "Down 4.0 m/s, limit 2");
    ck_assert_int_eq(strike_watch_recall(&watch, 1).count, 0);
    ck_assert_str_eq(watch.reasons.lines[0], "Down 4.0 m/s, limit 2");
    course_release(quay);
}
END_TEST

START_TEST(a_strike_from_the_side_says_so)
{
    Course *quay = catalogue_builtin("quay");
    Crane crane = carrying_over(36, &quay->level);
    StrikeWatch watch = {0};
    const Input right = {.move = axis_from(0.2)};
    for (int tick = 0; tick < PATIENCE && crane.strikes == 0; tick++) {
        crane_step(&crane, right, &quay->level);
        strike_watch_update(&watch, &crane, right, &quay->level);
    }
    ck_assert_str_eq(watch.reasons.lines[0], "Hit a side");
    ck_assert_str_eq(watch.reasons.lines[1], "5.0 m too low to pass");
    course_release(quay);
}
END_TEST

START_TEST(a_scuff_names_every_limit_that_it_broke)
{
    Course *quay = catalogue_builtin("quay");
    Crane crane = carrying_over(quay_cell(0).x - 0.7, &quay->level);
    lower(&crane, &quay->level, 30);
    const Reasons reasons = grading_scuff_reasons(&crane.landings[0], &quay->level.tuning.crane);
    ck_assert_int_eq(reasons.count, 2);
    ck_assert_str_eq(reasons.lines[0], "Down 4.0 m/s, limit 1.5");
    ck_assert_str_eq(reasons.lines[1], "Off centre 0.7 m, limit 0.4");
    course_release(quay);
}
END_TEST

RUN_TESTS("crane_teaching", who_follows_the_coach_a_little_late_loads_the_ship_with_no_strike,
          the_coach_leads_over_stacks_under_zones_and_with_a_drive_by_force,
          the_workshops_taps_latch_and_seat_clean_on_the_quay,
          a_strike_names_its_figure_and_lifting_is_the_way_out, a_strike_from_the_side_says_so,
          a_strikes_reason_outlasts_frames_that_take_a_second,
          a_scuff_names_every_limit_that_it_broke)
