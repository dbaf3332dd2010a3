#include "shared/sim/ticks.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 standing = {0, RACER_RADIUS};
static const Vec2 still = {0, 0};
static const Input neutral = {0};
static const Input right = {.move = AXIS_MAX};
static const Input jump = {.buttons = BUTTON_JUMP};

START_TEST(running_reaches_run_speed_at_ground_accel_and_stops_as_fast)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, standing);
    Race race = race_launched(&level, still);
    race_step(&race, input_alone(neutral), &level);
    race_hold(&race, right, 6, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.x, 80 * 0.1, 1e-9);
    race_hold(&race, right, TICK_HZ, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.x, 12, 1e-9);
    race_hold(&race, neutral, 9, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.x, 0, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(momentum_survives_the_air_and_bleeds_gently_on_the_ground)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 3});
    Race race = race_launched(&level, (Vec2){25, 0});
    race_hold(&race, neutral, 20, &level);
    ck_assert_double_eq(race.racers[0].body.vel.x, 25);
    race_hold(&race, right, 20, &level);
    ck_assert(racer_is_grounded(&race.racers[0]));
    ck_assert_double_gt(race.racers[0].body.vel.x, 20);
    race_hold(&race, right, 3 * TICK_HZ, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.x, 12, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_held_jump_rises_by_v_squared_over_2g_once)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, standing);
    Race race = race_launched(&level, still);
    race_step(&race, input_alone(neutral), &level);
    race_hold(&race, jump, 28, &level); /* 14 / 30 s */
    ck_assert_double_eq_tol(race.racers[0].body.pos.y - standing.y, 14 * 14 / 60.0, 0.04);
    race_hold(&race, jump, 40, &level);
    ASSERT_NEAR(race.racers[0].body.pos, standing, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_jump_works_for_a_tenth_of_a_second_past_a_ledge)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){495, RACER_RADIUS});
    Race race = race_launched(&level, still);
    do
        race_step(&race, input_alone(right), &level);
    while (racer_is_grounded(&race.racers[0]));
    for (int tick = 1; tick <= 10; tick++) {
        Race jumper = race;
        race_step(&jumper, input_alone(jump), &level);
        ck_assert_int_eq(jumper.racers[0].body.vel.y > 0, tick <= 6);
        race_step(&race, input_alone(right), &level);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_jump_pressed_a_tenth_of_a_second_early_still_works)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 5});
    Race faller = race_launched(&level, still);
    while (!racer_is_grounded(&faller.racers[0]))
        race_step(&faller, input_alone(neutral), &level);
    for (uint32_t early = 0; early <= 10; early++) {
        Race race = race_launched(&level, still);
        race_hold(&race, neutral, faller.progress.ticks - early, &level);
        race_hold(&race, jump, early + 1, &level);
        ck_assert_int_eq(race.racers[0].body.vel.y > 1, early <= 6);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(there_is_no_second_jump_in_the_air)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, standing);
    Race race = race_launched(&level, still);
    for (int tick = 0; tick <= 20; tick++)
        race_step(&race, input_alone(tick % 2 ? jump : neutral), &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.y, 14 - 30 * 20 * TICK_SECONDS, 1e-9);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("ground_move", running_reaches_run_speed_at_ground_accel_and_stops_as_fast,
          momentum_survives_the_air_and_bleeds_gently_on_the_ground,
          a_held_jump_rises_by_v_squared_over_2g_once,
          a_jump_works_for_a_tenth_of_a_second_past_a_ledge,
          a_jump_pressed_a_tenth_of_a_second_early_still_works, there_is_no_second_jump_in_the_air)
