#include "shared/sim/crane/instruments.h"
#include "shared/sim/ticks.h"
#include "tests/support/suite.h"

#include <jansson.h>

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void swing_for(Pendulum *pendulum, const PendulumForces *forces, int ticks)
{
    for (int i = 0; i < ticks * SUBSTEPS; i++)
        pendulum_step(pendulum, forces, SUBSTEP_SECONDS);
}

static void check_case(const json_t *solved)
{
    const json_t *params = json_object_get(solved, "params");
    const json_t *schedule = json_object_get(solved, "schedule");
    const json_t *expected = json_object_get(solved, "expected");
    Pendulum pendulum = {number(params, "theta0"), number(params, "omega0"), number(params, "L0")};
    PendulumForces forces = {number(params, "g"), .damping = number(params, "c")};
    size_t row = 0;
    int tick = 0;
    ck_assert_uint_gt(json_array_size(expected), 60);
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const json_t *sample = json_array_get(expected, i);
        for (; tick < number(sample, "t") * TICK_HZ; tick++) {
            const json_t *next = json_array_get(schedule, row);
            if (next && number(next, "tick") == tick) {
                forces.trolley_a = number(next, "a_trolley");
                forces.pay_out = number(next, "Ldot");
                forces.wind = number(next, "a_wind");
                row++;
            }
            swing_for(&pendulum, &forces, 1);
        }
        ck_assert_double_eq_tol(pendulum.theta, number(sample, "theta"), 1e-8);
        ck_assert_double_eq_tol(pendulum.omega, number(sample, "omega"), 1e-8);
        ck_assert_double_eq_tol(pendulum.length, number(sample, "L"), 1e-8);
    }
}

/* The cases come from a Taylor-series solver in 40-digit arithmetic. */
START_TEST(the_twelve_solved_cases_hold)
{
    json_t *file =
        json_load_file(HAWSER_SOURCE_DIR "/tests/shared/sim/crane/crane_cases.json", 0, NULL);
    const json_t *cases = json_object_get(file, "cases");
    ck_assert_uint_eq(json_array_size(cases), 12);
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_array_get(cases, i));
    json_decref(file);
}
END_TEST

static Level quay_with(double damping)
{
    Level level = level_for_kit(KIT_CRANE, RULESET_1);
    level.tuning.crane.damping = damping;
    return level;
}

START_TEST(a_slow_hoist_scales_the_swing_by_length_to_the_minus_three_quarters)
{
    const Level level = quay_with(0);
    Crane crane = {.swing = {3 * DEGREE, 0, 18}};
    while (crane.swing.length > 8)
        crane_step(&crane, (Input){.reel = -4}, &level);
    const double expected = 3 * DEGREE * pow(crane.swing.length / 18, -0.75);
    ck_assert_double_eq_tol(instruments_read(&crane, &level).amplitude / expected, 1, 0.015);
}
END_TEST

START_TEST(in_wind_the_load_rests_at_the_arctangent)
{
    Pendulum pendulum = {0, 0, 12};
    swing_for(&pendulum, &(PendulumForces){30, 1, .wind = 2.5}, 60 * TICK_HZ);
    ck_assert_double_eq_tol(pendulum.theta, atan(2.5 / 30), 1e-9);

    const Level level = quay_with(0.01);
    const Instruments dial = instruments_read(&(Crane){.swing = pendulum, .wind = 2.5}, &level);
    ck_assert_double_eq_tol(dial.rest, atan(2.5 / 30), 1e-12);
    ck_assert_double_lt(dial.amplitude, 1e-8);
}
END_TEST

START_TEST(the_envelope_predicts_the_next_turning_point)
{
    const Level level = quay_with(0.01);
    for (int degrees = 1; degrees <= 15; degrees += 2) {
        for (int phase = 5; phase < 360; phase += 25) {
            const double size = degrees * DEGREE;
            Crane crane = {.swing = {size * cos(phase * DEGREE),
                                     size * sin(phase * DEGREE) * sqrt(30.0 / 15), 15}};
            const double predicted = instruments_read(&crane, &level).amplitude;
            for (const double way = crane.swing.omega; crane.swing.omega * way > 0;)
                crane_step(&crane, (Input){0}, &level);
            ck_assert_double_eq_tol(fabs(crane.swing.theta) / predicted, 1, 0.02);
        }
    }
}
END_TEST

START_TEST(pushing_the_way_the_load_swings_shrinks_the_circle)
{
    const Level level = quay_with(0);
    for (int way = -1; way <= 1; way += 2) {
        Crane crane = {.trolley_x = 20, .swing = {0, 0.2, 12}};
        const Instruments before = instruments_read(&crane, &level);
        ck_assert_double_gt(before.phase.y, 0);
        for (int i = 0; i < 20; i++)
            crane_step(&crane, (Input){.move = (int8_t)(way * AXIS_MAX)}, &level);
        const Instruments after = instruments_read(&crane, &level);
        ck_assert_double_gt(way * (before.amplitude - after.amplitude), 0.03);
        ck_assert_double_eq_tol(after.pivot, atan(-way * 3.0 / 30), 1e-9);
    }
}
END_TEST

RUN_TESTS("pendulum", the_twelve_solved_cases_hold,
          a_slow_hoist_scales_the_swing_by_length_to_the_minus_three_quarters,
          in_wind_the_load_rests_at_the_arctangent, the_envelope_predicts_the_next_turning_point,
          pushing_the_way_the_load_swings_shrinks_the_circle)
