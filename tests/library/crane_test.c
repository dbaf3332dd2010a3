#include "shared/base/memory.h"
#include "shared/bot/autopilot.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/crane/instruments.h"
#include "shared/sim/game.h"
#include "tests/support/suite.h"

#include <hawser/crane.h>

static void assert_reads_as(const HawserCrane *crane, const Crane *state, const Level *level)
{
    const Progress *progress = &state->progress;
    const Instruments dials = instruments_read(state, level);
    const Vec2 load = crane_load(state, level);
    const Vec2 goal = crane_goal(state, level);
    /* By position, which pins the enum's numbers. */
    const double expected[] = {progress->ticks,
                               progress->time_ms,
                               progress->finished,
                               state->carrying,
                               progress->stage,
                               state->scuffs,
                               state->strikes,
                               state->trolley_x,
                               state->trolley_v,
                               state->swing.length,
                               state->hoist_v,
                               state->swing.theta,
                               state->swing.omega,
                               state->wind,
                               load.x,
                               load.y,
                               goal.x,
                               goal.y,
                               dials.rest,
                               dials.amplitude};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_double_eq(hawser_crane_read(crane, (HawserCraneReading)i), expected[i]);
}

START_TEST(a_whole_run_in_a_gale_is_the_games_own)
{
    Course *course = catalogue_builtin("gale");
    const Level *level = &course->level;
    HawserCrane *crane = hawser_crane_create();
    for (const TuningKey *key = tuning_keys; key->name; key++)
        if (key->game == GAME_CRANE)
            hawser_crane_set_tuning(crane, key->name, tuning_get(&level->tuning, key));

    RunState state;
    game_start(&state, level);
    Autopilot pilot = {.skill = SKILL_ACE};
    for (int tick = 0; tick < 36000 && !state.progress.finished; tick++) {
        /* It begins by dropping the spreader on the box, so that there is a strike to read. */
        const Input input =
            tick < 120 ? (Input){.reel = AXIS_MAX} : autopilot_next(&pilot, &state.crane, level);
        game_step(&state, input_alone(input), level);
        hawser_crane_step(crane, axis_value(input.move), axis_value(input.reel));
        if (tick % 100 == 0)
            assert_reads_as(crane, &state.crane, level);
    }
    ck_assert(state.progress.finished && state.crane.strikes > 0);
    assert_reads_as(crane, &state.crane, level);
    ck_assert_uint_eq(hawser_crane_hash(crane), game_hash(&state, level));
    hawser_crane_destroy(crane);
    course_release(course);
}
END_TEST

START_TEST(a_copy_has_the_same_future_and_a_life_of_its_own)
{
    HawserCrane *crane = hawser_crane_create();
    hawser_crane_set_tuning(crane, "trolley_accel", 6);
    hawser_crane_step(crane, 1, 0);
    HawserCrane *copy = hawser_crane_copy(crane);
    hawser_crane_step(crane, 1, 0);
    const uint64_t hash = hawser_crane_hash(crane);
    ck_assert_uint_ne(hawser_crane_hash(copy), hash);
    hawser_crane_destroy(crane);
    hawser_crane_step(copy, 1, 0);
    ck_assert_uint_eq(hawser_crane_hash(copy), hash);
    ck_assert_double_eq_tol(hawser_crane_read(copy, HAWSER_CRANE_TROLLEY_V), 6 * 2.0 / 60, 1e-12);
    hawser_crane_destroy(copy);
}
END_TEST

START_TEST(bad_values_are_reported_and_change_nothing)
{
    HawserCrane *crane = hawser_crane_create();
    const uint64_t hash = hawser_crane_hash(crane);
    const double bad[] = {NAN, INFINITY, -INFINITY, 5.5, -1.01};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_int_eq(hawser_crane_step(crane, bad[i], 0), HAWSER_OUT_OF_RANGE);
        ck_assert_int_eq(hawser_crane_step(crane, 0, bad[i]), HAWSER_OUT_OF_RANGE);
        ck_assert_int_eq(hawser_crane_set_tuning(crane, "wind", bad[i]), HAWSER_OUT_OF_RANGE);
    }
    double wind = 0;
    ck_assert_int_eq(hawser_crane_set_tuning(crane, "max_rope", 9), HAWSER_UNKNOWN_KEY);
    ck_assert_int_eq(hawser_crane_get_tuning(crane, "", &wind), HAWSER_UNKNOWN_KEY);
    ck_assert_int_eq(hawser_crane_set_tuning(crane, "gravity", 10), HAWSER_OK);
    ck_assert_int_eq(hawser_crane_set_tuning(crane, "wind", 3), HAWSER_TUNING_CONFLICT);
    ck_assert_int_eq(hawser_crane_get_tuning(crane, "wind", &wind), HAWSER_OK);
    ck_assert_double_eq(wind, 1);
    ck_assert_double_nan(hawser_crane_read(crane, (HawserCraneReading)31));
    ck_assert_uint_eq(hawser_crane_hash(crane), hash);
    hawser_crane_destroy(crane);
}
END_TEST

START_TEST(null_is_reported)
{
    HawserCrane *crane = hawser_crane_create();
    double value = 0;
    ck_assert_int_eq(hawser_crane_set_tuning(crane, NULL, 1), HAWSER_NULL_ARGUMENT);
    ck_assert_int_eq(hawser_crane_get_tuning(crane, NULL, &value), HAWSER_NULL_ARGUMENT);
    ck_assert_int_eq(hawser_crane_get_tuning(crane, "wind", NULL), HAWSER_NULL_ARGUMENT);
    ck_assert_int_eq(hawser_crane_get_tuning(NULL, "wind", &value), HAWSER_NULL_ARGUMENT);
    ck_assert_int_eq(hawser_crane_set_tuning(NULL, "wind", 1), HAWSER_NULL_ARGUMENT);
    ck_assert_int_eq(hawser_crane_step(NULL, 0, 0), HAWSER_NULL_ARGUMENT);
    ck_assert_ptr_null(hawser_crane_copy(NULL));
    ck_assert_double_nan(hawser_crane_read(NULL, HAWSER_CRANE_TICKS));
    ck_assert_uint_eq(hawser_crane_hash(NULL), 0);
    hawser_crane_destroy(NULL);
    hawser_crane_destroy(crane);
}
END_TEST

RUN_TESTS("library crane", a_whole_run_in_a_gale_is_the_games_own,
          a_copy_has_the_same_future_and_a_life_of_its_own,
          bad_values_are_reported_and_change_nothing, null_is_reported)
