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
    Racer racer = racer_launched(&level, still);
    racer_step(&racer, neutral, &level);
    racer_hold(&racer, right, 6, &level);
    ck_assert_double_eq_tol(racer.body.vel.x, 80 * 0.1, 1e-9);
    racer_hold(&racer, right, TICK_HZ, &level);
    ck_assert_double_eq_tol(racer.body.vel.x, 12, 1e-9);
    racer_hold(&racer, neutral, 9, &level);
    ck_assert_double_eq_tol(racer.body.vel.x, 0, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(momentum_survives_the_air_and_bleeds_gently_on_the_ground)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 3});
    Racer racer = racer_launched(&level, (Vec2){25, 0});
    racer_hold(&racer, neutral, 20, &level);
    ck_assert_double_eq(racer.body.vel.x, 25);
    racer_hold(&racer, right, 20, &level);
    ck_assert(racer_is_grounded(&racer));
    ck_assert_double_gt(racer.body.vel.x, 20);
    racer_hold(&racer, right, 3 * TICK_HZ, &level);
    ck_assert_double_eq_tol(racer.body.vel.x, 12, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_held_jump_rises_by_v_squared_over_2g_once)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, standing);
    Racer racer = racer_launched(&level, still);
    racer_step(&racer, neutral, &level);
    racer_hold(&racer, jump, 28, &level); /* 14 / 30 s */
    ck_assert_double_eq_tol(racer.body.pos.y - standing.y, 14 * 14 / 60.0, 0.04);
    racer_hold(&racer, jump, 40, &level);
    ASSERT_NEAR(racer.body.pos, standing, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_jump_works_for_a_tenth_of_a_second_past_a_ledge)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){495, RACER_RADIUS});
    Racer racer = racer_launched(&level, still);
    do
        racer_step(&racer, right, &level);
    while (racer_is_grounded(&racer));
    for (int tick = 1; tick <= 10; tick++) {
        Racer jumper = racer;
        racer_step(&jumper, jump, &level);
        ck_assert_int_eq(jumper.body.vel.y > 0, tick <= 6);
        racer_step(&racer, right, &level);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_jump_pressed_a_tenth_of_a_second_early_still_works)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 5});
    Racer faller = racer_launched(&level, still);
    while (!racer_is_grounded(&faller))
        racer_step(&faller, neutral, &level);
    for (uint32_t early = 0; early <= 10; early++) {
        Racer racer = racer_launched(&level, still);
        racer_hold(&racer, neutral, faller.progress.ticks - early, &level);
        racer_hold(&racer, jump, early + 1, &level);
        ck_assert_int_eq(racer.body.vel.y > 1, early <= 6);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(there_is_no_second_jump_in_the_air)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, standing);
    Racer racer = racer_launched(&level, still);
    for (int tick = 0; tick <= 20; tick++)
        racer_step(&racer, tick % 2 ? jump : neutral, &level);
    ck_assert_double_eq_tol(racer.body.vel.y, 14 - 30 * 20 * TICK_SECONDS, 1e-9);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("ground_move", running_reaches_run_speed_at_ground_accel_and_stops_as_fast,
          momentum_survives_the_air_and_bleeds_gently_on_the_ground,
          a_held_jump_rises_by_v_squared_over_2g_once,
          a_jump_works_for_a_tenth_of_a_second_past_a_ledge,
          a_jump_pressed_a_tenth_of_a_second_early_still_works, there_is_no_second_jump_in_the_air)
