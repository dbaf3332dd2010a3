#include "shared/sim/crane/crane.h"
#include "shared/sim/crane/sensors.h"
#include "shared/sim/ticks.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

static Level quay_with(const char *key, double value)
{
    Level level = level_for_kit(KIT_CRANE, RULESET_1);
    level_tune(&level, key, value);
    return level;
}

static CraneObservation look(CraneSensors *sensors, const Crane *crane, const Level *level)
{
    sensors_record(sensors, crane, level);
    return sensors_observe(sensors, crane, level);
}

/* Its trolley's place tells the tick. */
static Crane at_tick(uint32_t tick)
{
    return (Crane){.progress.ticks = tick, .trolley_x = tick, .swing.length = 10};
}

static double seen_x(CraneSensors *sensors, uint32_t tick, const Level *level)
{
    const Crane crane = at_tick(tick);
    return look(sensors, &crane, level).crane.trolley_x;
}

START_TEST(a_delay_shows_the_past_of_this_run_only)
{
    for (uint32_t delay = 0; delay <= TICK_HZ; delay += 15) {
        const Level level = quay_with("observation_delay", delay / 60.0);
        CraneSensors sensors = {0};
        for (int run = 0; run < 2; run++)
            for (uint32_t tick = 0; tick < 200; tick++)
                ck_assert_double_eq(seen_x(&sensors, tick, &level),
                                    tick > delay ? tick - delay : 0);
    }
}
END_TEST

START_TEST(the_last_sample_holds_through_skipped_ticks)
{
    const Level level = quay_with("observation_delay", 0.1);
    CraneSensors sensors = {0};
    for (uint32_t tick = 0; tick <= 100; tick++)
        seen_x(&sensors, tick, &level);
    ck_assert_double_eq(seen_x(&sensors, 110, &level), 100);
    ck_assert_double_eq(seen_x(&sensors, 116, &level), 110);
}
END_TEST

START_TEST(noise_is_normal_white_and_of_the_stated_size)
{
    enum { COUNT = 20000 };
    Level level = quay_with("position_noise", 0.2);
    level_tune(&level, "angle_noise", 2);
    CraneSensors sensors = {0};
    double sum = 0;
    double squares = 0;
    double with_last = 0;
    double with_angle = 0;
    double angle_squares = 0;
    double within_one = 0;
    double last = 0;
    for (uint32_t tick = 0; tick < COUNT; tick++) {
        const Crane crane = at_tick(tick);
        const Crane seen = look(&sensors, &crane, &level).crane;
        const double error = (seen.trolley_x - crane.trolley_x) / 0.2;
        const double angle = seen.swing.theta / (2 * DEGREE);
        sum += error;
        squares += error * error;
        with_last += error * last;
        with_angle += error * angle;
        angle_squares += angle * angle;
        within_one += fabs(error) < 1;
        last = error;
    }
    ck_assert_double_eq_tol(sum / COUNT, 0, 0.03);
    ck_assert_double_eq_tol(squares / COUNT, 1, 0.04);
    ck_assert_double_eq_tol(angle_squares / COUNT, 1, 0.04);
    ck_assert_double_eq_tol(with_last / COUNT, 0, 0.03);
    ck_assert_double_eq_tol(with_angle / COUNT, 0, 0.03);
    ck_assert_double_eq_tol(within_one / COUNT, 0.683, 0.015);
}
END_TEST

START_TEST(the_seed_picks_the_noise)
{
    Level level = quay_with("position_noise", 0.2);
    CraneSensors sensors = {0};
    const double first = seen_x(&sensors, 7, &level);
    ck_assert_double_eq(seen_x(&sensors, 7, &level), first);
    level_tune(&level, "noise_seed", 2);
    ck_assert_double_ne(seen_x(&sensors, 7, &level), first);
}
END_TEST

START_TEST(a_goal_aboard_is_as_late_and_noisy_as_the_ship)
{
    Level level = quay_with("observation_delay", 0.5);
    level.task.ship = (Ship){{30, 0}, 0.5, 8, 2, 11};
    level.task.boxes[0].cell.aboard = true;
    CraneSensors sensors = {0};
    Crane then = at_tick(70);
    Crane now = at_tick(100);
    then.carrying = now.carrying = true;
    const CraneObservation late = look(&sensors, &now, &level);
    ck_assert_double_lt(vec_distance(late.goal, crane_goal(&then, &level)), 1e-12);
    ck_assert_double_lt(vec_distance(late.goal_velocity, crane_goal_velocity(&then, &level)),
                        1e-12);
    level_tune(&level, "position_noise", 0.1);
    const CraneObservation noisy = look(&sensors, &now, &level);
    ck_assert_double_ne(noisy.ship.lift, late.ship.lift);
    ck_assert_double_eq_tol(noisy.goal.y - late.goal.y, noisy.ship.lift - late.ship.lift, 1e-12);
}
END_TEST

RUN_TESTS("sensors", a_delay_shows_the_past_of_this_run_only,
          the_last_sample_holds_through_skipped_ticks, noise_is_normal_white_and_of_the_stated_size,
          the_seed_picks_the_noise, a_goal_aboard_is_as_late_and_noisy_as_the_ship)
