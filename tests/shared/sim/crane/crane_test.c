#include "shared/bot/autopilot.h"
#include "shared/sim/crane/instruments.h"
#include "tests/support/masher.h"
#include "tests/support/suite.h"

static const Input lower_gently = {.reel = AXIS_MAX / 4};
static const Input drop = {.reel = AXIS_MAX};
static const Input hoist = {.reel = -AXIS_MAX};

static Level quay(void)
{
    return level_for_kit(KIT_CRANE, RULESET_1);
}

static Crane carrying_over(double x, double box_bottom)
{
    return (Crane){.trolley_x = x, .swing.length = 21.6 - 2.6 - box_bottom, .carrying = true};
}

static void hold(Crane *crane, Input input, double seconds, const Level *level)
{
    for (uint32_t i = 0; i < ticks_in(seconds); i++)
        crane_step(crane, input, level);
}

static CraneEvent hold_until_event(Crane *crane, Input input, const Level *level)
{
    for (int i = 0; i < 20 * TICK_HZ; i++) {
        crane_step(crane, input, level);
        if (crane_event(crane) != CRANE_NOTHING)
            break;
    }
    return crane_event(crane);
}

/* What the clock shows beyond the time that has passed. */
static double penalty_seconds(const Crane *crane)
{
    return crane->progress.time_ms / 1000.0 - crane->progress.ticks * TICK_SECONDS;
}

START_TEST(the_clock_starts_at_the_first_input)
{
    const Level level = quay();
    Crane crane;
    crane_start(&crane, &level);
    hold(&crane, (Input){0}, 3, &level);
    ck_assert_uint_eq(crane.progress.time_ms, 0);
    hold(&crane, hoist, 0.5, &level);
    hold(&crane, (Input){0}, 1, &level);
    ck_assert_uint_eq(crane.progress.time_ms, 1500);
}
END_TEST

START_TEST(only_a_gentle_touch_latches)
{
    const Level level = quay();
    Crane gentle;
    crane_start(&gentle, &level);
    Crane hard = gentle;
    Crane aside = gentle;
    aside.trolley_x = 0.6;
    ck_assert_int_eq(hold_until_event(&gentle, lower_gently, &level), CRANE_LATCH);
    ck_assert_int_eq(hold_until_event(&hard, drop, &level), CRANE_STRIKE);
    ck_assert_int_eq(hold_until_event(&aside, lower_gently, &level), CRANE_STRIKE);

    hold(&gentle, hoist, 1, &level);
    hold(&gentle, lower_gently, 8, &level);
    ck_assert(gentle.resting);
    ck_assert_uint_eq(gentle.strikes, 0); /* setting it back on the apron is free */
}
END_TEST

START_TEST(a_scuff_costs_three_seconds)
{
    const Level level = quay();
    Crane clean = carrying_over(18.35, 4);
    Crane aside = carrying_over(18.9, 4);
    Crane hard = carrying_over(18, 4);
    ck_assert_int_eq(hold_until_event(&clean, lower_gently, &level), CRANE_SEAT);
    ck_assert_int_eq(hold_until_event(&aside, lower_gently, &level), CRANE_SCUFF);
    ck_assert_int_eq(hold_until_event(&hard, drop, &level), CRANE_SCUFF);
    ck_assert_double_eq_tol(penalty_seconds(&clean), 0, 0.001);
    ck_assert_double_eq_tol(penalty_seconds(&aside), 3, 0.001);
    ck_assert_double_eq_tol(aside.landings[0].offset, 0.9, 1e-9);
    ck_assert_double_eq_tol(hard.landings[0].descent, 4, 1e-9);
}
END_TEST

START_TEST(a_strike_costs_four_seconds_once_for_each_contact)
{
    const Level level = quay();
    Crane crane = carrying_over(28, 3); /* a cell, but not the live one */
    ck_assert_int_eq(hold_until_event(&crane, lower_gently, &level), CRANE_STRIKE);
    hold(&crane, drop, 2, &level);
    hold(&crane, (Input){.reel = -AXIS_MAX / 10}, 0.5, &level);
    ck_assert(!crane.resting);
    hold(&crane, drop, 2, &level);
    ck_assert_double_eq_tol(penalty_seconds(&crane), 4, 0.001);

    hold(&crane, hoist, 0.6, &level);
    hold(&crane, drop, 4, &level);
    ck_assert_double_eq_tol(penalty_seconds(&crane), 8, 0.001);
    ck_assert_uint_eq(crane.progress.stage, 0);
}
END_TEST

START_TEST(a_box_that_hits_a_side_stops_there_and_is_not_thrown_up)
{
    const Level level = quay();
    Crane crane = carrying_over(38, 3);
    const Input right = {.move = AXIS_MAX / 4};
    ck_assert_int_eq(hold_until_event(&crane, right, &level), CRANE_STRIKE);
    hold(&crane, right, 1, &level);
    ck_assert_double_eq_tol(crane_load(&crane, &level).x, 46 - 4.5, 0.02);
    ck_assert_double_eq_tol(crane_load_velocity(&crane).x, 0, 1e-9);
    ck_assert_double_eq_tol(crane_load(&crane, &level).y - 2.6, 3, 0.3);
    ck_assert_uint_eq(crane.strikes, 1);
}
END_TEST

START_TEST(a_swinging_box_seats_clean_at_the_end_of_its_arc)
{
    const Level level = quay();
    int clean = 0;
    int not_clean = 0;
    for (int step = 0; step < 90; step++) {
        Crane crane = carrying_over(17, 1.5 + step * 0.05);
        crane.swing.theta = -1 / crane.swing.length;
        const bool seated = hold_until_event(&crane, lower_gently, &level) == CRANE_SEAT;
        if (seated) /* a metre from the trolley, at the far end of a two-metre swing */
            ck_assert_double_gt(crane.swing.theta * crane.swing.length, 0.7);
        *(seated ? &clean : &not_clean) += 1;
    }
    ck_assert_int_gt(clean, 5);
    ck_assert_int_gt(not_clean, 45);
}
END_TEST

START_TEST(a_resting_box_does_not_swing)
{
    const Level level = quay();
    Crane crane = carrying_over(29, 1.2);
    crane.swing.omega = 0.05;
    hold_until_event(&crane, drop, &level);
    const Vec2 load = crane_load(&crane, &level);
    hold(&crane, (Input){0}, 5, &level);
    ck_assert_double_lt(vec_distance(crane_load(&crane, &level), load), 1e-9);
}
END_TEST

START_TEST(cells_fill_by_rows_and_the_wind_comes_with_the_third_box)
{
    static const Vec2 cells[] = {{18, 1}, {28, 1}, {38, 1}, {18, 3.6}, {28, 3.6}, {38, 3.6}};
    const Level level = quay();
    Autopilot autopilot = {0};
    Crane crane;
    crane_start(&crane, &level);
    for (int box = 0; box < 6; box++) {
        while (crane.progress.stage == (uint32_t)box && crane.progress.ticks < 600 * TICK_HZ) {
            crane_step(&crane, autopilot_next(&autopilot, &crane, &level), &level);
            ck_assert((crane.wind != 0) == (box >= 2));
        }
        const double x = crane_load(&crane, &level).x;
        ck_assert_double_eq_tol(x, cells[box].x, 0.4);
        ck_assert(crane.resting);
        ck_assert_double_eq_tol(crane_surface(&crane, &level, x, x) - 2.6, cells[box].y, 1e-6);
    }
    ck_assert(crane.progress.finished);
    ck_assert_double_eq(fabs(crane.wind), 1);
}
END_TEST

START_TEST(the_wind_rises_too_slowly_to_start_a_swing)
{
    Level level = quay();
    for (int seed = 0; seed < 20; seed++) {
        level.tuning.crane.wind_seed = seed;
        Crane crane = {.progress.stage = 2, .swing.length = 18.9};
        hold(&crane, (Input){0}, 10, &level);
        ck_assert_double_lt(fabs(crane.wind), 1);
        hold(&crane, (Input){0}, 10, &level);
        ck_assert_double_lt(instruments_read(&crane, &level).amplitude, 0.2 * DEGREE);
    }
}
END_TEST

START_TEST(driving_flat_out_and_dropping_at_once_is_penalised)
{
    const Level level = quay();
    Crane crane = carrying_over(0, 6);
    hold(&crane, (Input){.move = AXIS_MAX}, 18 / 6.4, &level);
    hold_until_event(&crane, drop, &level);
    ck_assert_double_gt(penalty_seconds(&crane), 2.9);
}
END_TEST

static bool is_sound(const Crane *crane, const Level *level)
{
    const Vec2 load = crane_load(crane, level);
    const double top = surface_under(crane->progress.stage, crane_box_is_waiting(crane),
                                     load.x - 4.5 + 1e-6, load.x + 4.5 - 1e-6);
    return isfinite(crane->swing.omega) && load.y - (crane->carrying ? 2.6 : 0) >= top - 1e-6 &&
           fabs(crane->swing.theta) < 60.001 * DEGREE;
}

START_TEST(no_inputs_break_the_crane_or_leave_it_unable_to_finish)
{
    Level level = quay();
    uint32_t strikes = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        level.tuning.crane.wind = seed % 2 ? 2.5 : 1;
        level.tuning.crane.wind_seed = (double)seed;
        Masher masher = masher_create(seed);
        const uint32_t from = random_below(&masher.random, 100 * TICK_HZ);
        const uint32_t until = from + random_below(&masher.random, 60 * TICK_HZ);
        Autopilot autopilot = {0};
        Crane crane;
        crane_start(&crane, &level);
        while (!crane.progress.finished) {
            const uint32_t tick = crane.progress.ticks;
            Input input;
            if (tick < from || tick >= until) {
                input = autopilot_next(&autopilot, &crane, &level);
            } else {
                autopilot = (Autopilot){0};
                input = masher_next(&masher);
                input.move = (int8_t)(seed % 3 == 0 ? -input.move : input.move);
                input.reel = (int8_t)(seed % 4 == 0 ? input.reel : input.reel / 2 + 60);
            }
            crane_step(&crane, input, &level);
            if (!is_sound(&crane, &level) || tick > until + 400 * TICK_HZ)
                ck_abort_msg("seed %d, tick %u", (int)seed, tick);
        }
        strikes += crane.strikes;
    }
    ck_assert_uint_gt(strikes, 100);
}
END_TEST

RUN_TESTS("crane", the_clock_starts_at_the_first_input, only_a_gentle_touch_latches,
          a_scuff_costs_three_seconds, a_strike_costs_four_seconds_once_for_each_contact,
          a_box_that_hits_a_side_stops_there_and_is_not_thrown_up,
          a_swinging_box_seats_clean_at_the_end_of_its_arc, a_resting_box_does_not_swing,
          cells_fill_by_rows_and_the_wind_comes_with_the_third_box,
          the_wind_rises_too_slowly_to_start_a_swing,
          driving_flat_out_and_dropping_at_once_is_penalised,
          no_inputs_break_the_crane_or_leave_it_unable_to_finish)
