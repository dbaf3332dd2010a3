#include "shared/bot/course_review.h"
#include "shared/bot/featured_move.h"
#include "shared/bot/jitter.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

#include <string.h>

enum { STEPS = 150000 };

static Bounds box(double left, double bottom, double right, double top)
{
    return (Bounds){{left, bottom}, {right, top}};
}

/* Two quays, the second `gap` beyond x = 20, with a checkpoint on the first. */
static Sketch *quays(double gap)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, box(-2, -4, 20, 0));
    sketch_box(sketch, ROLE_SOLID, box(20 + gap, -4, 30 + gap, 0));
    sketch_box(sketch, ROLE_HAZARD, box(-20, -6, 50 + gap, -1));
    sketch_checkpoint(sketch, 1, box(8, 0, 9, 8));
    sketch_box(sketch, ROLE_FINISH, box(28 + gap, 0, 30 + gap, 8));
    return sketch;
}

static Level finished(Sketch *sketch)
{
    return sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0.5});
}

/* Runs right, and jumps at `jump_tick`. */
static Route leap(const Level *level, uint32_t jump_tick)
{
    Route route = {0};
    input_track_set(&route.track, 0, input_alone((Input){.move = AXIS_MAX}));
    input_track_set(&route.track, jump_tick,
                    input_alone((Input){.move = AXIS_MAX, .buttons = BUTTON_JUMP}));
    RunState end;
    input_track_play(&route.track, level, 10 * TICK_HZ, &end);
    route.progress = end.progress;
    ck_assert(end.progress.finished && end.race.respawns == 0);
    return route;
}

/* A jump carries 11.2 m, and 80 ms of running is 1 m. The racer reaches the edge at tick 105. */
START_TEST(jitter_spares_a_jump_with_room_and_fails_some_at_the_limit)
{
    static const struct {
        double gap;
        uint32_t jump_tick;
        bool roomy;
    } cases[] = {{4, 90, true}, {12, 109, false}};
    for (int i = 0; i < 2; i++) {
        Level level = finished(quays(cases[i].gap));
        Route route = leap(&level, cases[i].jump_tick);
        const JitterSurvival survival = jitter_trial(&level, &route);
        ck_assert_int_eq(survival.corrected == 1, cases[i].roomy);
        ck_assert_int_eq(survival.blind == 1, cases[i].roomy);
        ck_assert_double_gt(survival.blind, 0.5);
        ck_assert_double_eq(jitter_trial(&level, &route).corrected, survival.corrected);
        input_track_destroy(&route.track);
        level_destroy(&level);
    }
}
END_TEST

static bool finishes_without(const Level *level, const char *move)
{
    Route route;
    Error error;
    ck_assert(featured_move_search_without(level, move, 10 * STEPS, NULL, NULL, &route, &error));
    input_track_destroy(&route.track);
    return route.progress.finished;
}

START_TEST(the_hook_is_needed_only_for_a_gap_too_wide_to_jump)
{
    for (int gap = 8; gap <= 18; gap += 10) {
        Sketch *sketch = quays(gap);
        sketch_anchor(sketch, (Vec2){20 + gap / 2.0, 9});
        Level level = finished(sketch);
        ck_assert_int_eq(finishes_without(&level, "hook"), gap == 8);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_move_that_the_course_lacks_is_refused_by_name)
{
    static const char *const moves[] = {"plate", "door", "shotgun", "gravity", "tie", "nonsense"};
    Level level = finished(quays(4));
    for (int i = 0; i < 6; i++) {
        Route route;
        Error error;
        ck_assert(
            !featured_move_search_without(&level, moves[i], STEPS, NULL, NULL, &route, &error));
        ck_assert_ptr_nonnull(strstr(error.text, moves[i]));
    }
    level_destroy(&level);
}
END_TEST

START_TEST(the_first_gate_out_of_reach_is_named)
{
    Level level = finished(quays(30));
    Warnings findings = {0};
    Route attempt = solver_search(&level, (SearchScope){0}, STEPS, NULL, NULL);
    course_review_unreachable(&(CourseReview){&level, .findings = &findings}, &attempt);
    ck_assert_ptr_nonnull(strstr(findings.items[0].text, "no way to the finish (x = 59.0"));
    input_track_destroy(&attempt.track);
    level_destroy(&level);
}
END_TEST

/* The plate holds the door for ten seconds. The second layout puts it behind a drop. */
START_TEST(a_checkpoint_that_needs_a_plate_left_behind_is_a_trap)
{
    for (int drop = 0; drop <= 5; drop += 5) {
        Sketch *sketch = geometry_builder_create();
        sketch_box(sketch, ROLE_SOLID, box(-2, -9, 4, 0));
        sketch_box(sketch, ROLE_SOLID, box(4, -9, 20, -drop));
        sketch_checkpoint(sketch, 1, box(11, -drop, 12, 2 - drop));
        sketch_box(sketch, ROLE_FINISH, box(17, -drop, 19, 2 - drop));
        sketch_box(sketch, ROLE_SOLID, box(15, 3 - drop, 21, 4 - drop));
        sketch_box(sketch, ROLE_SOLID, box(20, -9, 21, 4 - drop));
        Level level = finished(sketch);
        const DeviceSketch devices[] = {
            {DEVICE_PLATE, "a", box(1, 0, 3, 0.2), {0}},
            {DEVICE_DOOR, "a", box(15, -drop, 16, 3 - drop), {[PARAMETER_HOLD] = 10}}};
        level_equip(&level, devices, 2);
        Route route = leap(&level, 9 * TICK_HZ);
        Warnings findings = {0};
        course_review_respawns(&(CourseReview){&level, .findings = &findings}, &route);
        ck_assert_uint_eq(findings.count, drop > 0);
        ck_assert(!featured_move_is_spared_by(&level, "door", &route));
        input_track_destroy(&route.track);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_route_that_passes_by_most_anchors_is_a_shortcut)
{
    for (int height = 10; height <= 40; height += 30) {
        Sketch *sketch = quays(4);
        for (int x = 0; x < 30; x += 10)
            sketch_anchor(sketch, (Vec2){x, height});
        Level level = finished(sketch);
        Route route = leap(&level, 90);
        Warnings findings = {0};
        course_review_bypass(&(CourseReview){&level, .findings = &findings}, &route);
        ck_assert_uint_eq(findings.count, height == 40);
        input_track_destroy(&route.track);
        level_destroy(&level);
    }
}
END_TEST

RUN_TESTS("course_review", jitter_spares_a_jump_with_room_and_fails_some_at_the_limit,
          the_hook_is_needed_only_for_a_gap_too_wide_to_jump,
          a_move_that_the_course_lacks_is_refused_by_name, the_first_gate_out_of_reach_is_named,
          a_checkpoint_that_needs_a_plate_left_behind_is_a_trap,
          a_route_that_passes_by_most_anchors_is_a_shortcut)
