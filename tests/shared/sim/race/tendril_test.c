#include "shared/sim/race/hook.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"
#include "tests/support/masher.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 origin = {0, 0};
static const Input neutral = {0};
static const Input hold = {.buttons = BUTTON_GRAPPLE};
static const Input climb = {.buttons = BUTTON_CLIMB};

static Input aimed(uint8_t buttons, double degrees)
{
    Input input = {.buttons = buttons};
    input_aim_at(&input, degrees);
    return input;
}

static Level ceiling(Role role, double height)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, role, (Bounds){{-200, height}, {200, height + 1}});
    Level level = sketch_finish(sketch, KIT_TENDRIL, origin);
    level_tune(&level, "fall_depth", 1000);
    return level;
}

/* The racer starts against it. */
static Level wall(Role role)
{
    Sketch *sketch = geometry_builder_create();
    for (int block = -40; block < 40; block++)
        sketch_box(sketch, role, (Bounds){{RACER_RADIUS, block}, {2, block + 1}});
    return sketch_finish(sketch, KIT_TENDRIL, origin);
}

START_TEST(the_tendril_takes_a_solid_along_the_aim_within_20_and_never_a_slick_one)
{
    const struct {
        Role role;
        double height, degrees;
        bool taken;
    } cases[] = {{ROLE_SOLID, 19.99, 90, true}, {ROLE_SOLID, 20.01, 90, false},
                 {ROLE_SOLID, 14.1, 135, true}, {ROLE_SOLID, 14.2, 135, false},
                 {ROLE_SOLID, 5, 270, false},   {ROLE_SLICK, 5, 90, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Level level = ceiling(cases[i].role, cases[i].height);
        Race race = race_launched(&level, origin);
        race_step(&race, input_alone(aimed(BUTTON_GRAPPLE, cases[i].degrees)), &level);
        ck_assert_int_eq(race.racers[0].body.attached, cases[i].taken);
        if (cases[i].taken)
            ASSERT_NEAR(vec_unit(race.racers[0].body.anchor),
                        trig_direction_degrees(cases[i].degrees), 1e-9);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(the_tendril_never_slackens_outside_min_rope)
{
    Level level = ceiling(ROLE_SOLID, 10);
    Masher masher = masher_create(1);
    Race race = race_launched(&level, origin);
    int checked = 0;
    for (int tick = 0; tick < 100000; tick++) {
        if (tick % 300 == 0)
            race = race_launched(&level, origin);
        race_step(&race, input_alone(masher_next(&masher)), &level);
        const double distance = vec_distance(race.racers[0].body.pos, race.racers[0].body.anchor);
        if (race.racers[0].body.attached &&
            fabs(race.racers[0].body.rope_length - max_real(distance, 3)) > 1e-6)
            ck_abort_msg("tick %d: %f m away on %f m", tick, distance,
                         race.racers[0].body.rope_length);
        checked += race.racers[0].body.attached;
    }
    ck_assert_int_gt(checked, 10000);
    level_destroy(&level);
}
END_TEST

START_TEST(an_approach_60_degrees_inward_comes_out_as_a_swing_twice_as_fast)
{
    Sketch *sketch = geometry_builder_create();
    sketch_anchor(sketch, (Vec2){0, 16});
    Level level = sketch_finish(sketch, KIT_TENDRIL, origin);
    level_tune(&level, "gravity", 0);
    Race race = race_launched(&level, vec_scale(trig_direction_degrees(60), 20));
    race_hold(&race, aimed(BUTTON_GRAPPLE, 90), 2 * TICK_HZ, &level);
    const Vec2 outward = vec_unit(vec_sub(race.racers[0].body.pos, race.racers[0].body.anchor));
    ck_assert_double_eq_tol(vec_cross(outward, race.racers[0].body.vel), 20, 0.05);
    ck_assert_double_eq_tol(race.racers[0].body.rope_length, 8, 0.02);
    level_destroy(&level);
}
END_TEST

START_TEST(swing_gain_multiplies_the_swing_every_fiftieth_of_a_second)
{
    Level level = ceiling(ROLE_SOLID, 15);
    level_tune(&level, "gravity", 0);
    level_tune(&level, "swing_gain", 1.002);
    Race race = race_launched(&level, (Vec2){10, 0});
    race_hold(&race, aimed(BUTTON_GRAPPLE, 90), TICK_HZ, &level);
    ck_assert_double_eq_tol(vec_length(race.racers[0].body.vel), 10 * pow(1.002, 50), 1e-4);
    level_destroy(&level);
}
END_TEST

START_TEST(a_shot_in_mid_swing_adds_18_and_starts_no_dash)
{
    Level level = ceiling(ROLE_SOLID, 15);
    level_tune(&level, "gravity", 0);
    Race race = race_launched(&level, (Vec2){5, 0});
    race_hold(&race, aimed(BUTTON_GRAPPLE, 90), 30, &level);
    const double backward = trig_angle(race.racers[0].body.vel) / DEGREE + 180;
    race_step(&race, input_alone(aimed(BUTTON_GRAPPLE | BUTTON_SHOOT, backward)), &level);
    race_hold(&race, hold, 10, &level);
    ck_assert_double_eq_tol(vec_length(race.racers[0].body.vel), 5 + 18, 0.01);
    level_destroy(&level);
}
END_TEST

/* Shoots to the left, and follows the racer until gravity acts again. */
static Race dash(const Level *level, Vec2 vel)
{
    Race race = race_launched(level, vel);
    race_step(&race, input_alone(aimed(BUTTON_SHOOT, 180)), level);
    for (Race next = race; next.racers[0].body.vel.y == 0;
         race_step(&next, input_alone(neutral), level))
        race = next;
    return race;
}

START_TEST(a_dash_goes_4_in_three_tenths_of_a_second_without_gravity)
{
    Level level = ceiling(ROLE_SOLID, 10);
    const Race race = dash(&level, (Vec2){-6, -9});
    ck_assert_uint_eq(race.progress.time_ms, 300);
    ASSERT_NEAR(race.racers[0].body.pos, ((Vec2){4, 0}), 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_longer_dash_is_held_to_15_but_a_faster_body_is_not_slowed)
{
    Level level = ceiling(ROLE_SOLID, 10);
    level_tune(&level, "dash_distance", 9);
    ck_assert_double_eq_tol(dash(&level, origin).racers[0].body.pos.x, 15 * 0.3, 1e-9);
    ck_assert_double_eq_tol(dash(&level, (Vec2){25, 0}).racers[0].body.pos.x, 25 * 0.3, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(the_shotgun_fires_again_after_1_6_seconds)
{
    Level level = ceiling(ROLE_SOLID, 500);
    Race race = race_launched(&level, origin);
    const Input downward = aimed(BUTTON_SHOOT, 270);
    race_step(&race, input_alone(downward), &level);
    for (uint32_t shot = 1; shot <= 3; shot++) {
        double before = 0;
        do {
            before = race.racers[0].body.vel.y;
            race_step(&race, input_alone(downward), &level);
        } while (race.racers[0].body.vel.y <= before);
        ck_assert_uint_eq(race.progress.ticks - 1, shot * 96);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(no_speed_passes_32)
{
    Level level = ceiling(ROLE_SOLID, 15);
    Race race = race_launched(&level, (Vec2){25, 0});
    race_step(&race, input_alone(aimed(BUTTON_GRAPPLE, 90)), &level);
    race_step(&race, input_alone(aimed(BUTTON_GRAPPLE | BUTTON_SHOOT, 180)), &level);
    ck_assert_double_eq_tol(vec_length(race.racers[0].body.vel), 32, 0.05);
    race_hold(&race, neutral, 5 * TICK_HZ, &level);
    ck_assert_double_eq_tol(vec_length(race.racers[0].body.vel), 32, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_wall_slows_a_fall_to_1_5_unless_it_is_slick)
{
    for (int slick = 0; slick <= 1; slick++) {
        Level level = wall(slick ? ROLE_SLICK : ROLE_SOLID);
        Race race = race_launched(&level, (Vec2){0, -1.5});
        race_hold(&race, neutral, TICK_HZ, &level);
        ck_assert_double_eq_tol(race.racers[0].body.pos.y, slick ? -16.5 : -1.5,
                                slick ? 0.1 : 1e-9);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(crawling_rises_at_12_until_the_meter_is_spent_and_it_refills_only_off_the_wall)
{
    Level level = wall(ROLE_SOLID);
    level_tune(&level, "fall_depth", 1000);
    Race race = race_launched(&level, origin);
    race_hold(&race, climb, TICK_HZ, &level);
    ck_assert_double_eq_tol(race.racers[0].body.pos.y, 12, 1e-9);
    race_hold(&race, climb, 3 * TICK_HZ, &level);
    race_hold(&race, neutral, 3 * TICK_HZ, &level);
    race_hold(&race, climb, 5, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.y, -1.5, 1e-9);

    race_step(&race, input_alone((Input){.buttons = BUTTON_JUMP}), &level);
    ck_assert_double_lt(race.racers[0].body.vel.x, -5);
    ck_assert_double_gt(race.racers[0].body.vel.y, 13);
    race_hold(&race, neutral, 2 * TICK_HZ, &level);
    ck_assert_double_eq(race.racers[0].grip.fatigue, 0);
    level_destroy(&level);
}
END_TEST

START_TEST(other_kits_have_neither_shotgun_nor_grip)
{
    Level level = wall(ROLE_SOLID);
    level.tuning = tuning_for_kit(KIT_CLASSIC, RULESET_1);
    Race race = race_launched(&level, origin);
    race_hold(&race, aimed(BUTTON_SHOOT | BUTTON_CLIMB, 0), 30, &level);
    ASSERT_NEAR(race.racers[0].body.vel, ((Vec2){0, -15}), 1e-9);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("tendril", the_tendril_takes_a_solid_along_the_aim_within_20_and_never_a_slick_one,
          the_tendril_never_slackens_outside_min_rope,
          an_approach_60_degrees_inward_comes_out_as_a_swing_twice_as_fast,
          swing_gain_multiplies_the_swing_every_fiftieth_of_a_second,
          a_shot_in_mid_swing_adds_18_and_starts_no_dash,
          a_dash_goes_4_in_three_tenths_of_a_second_without_gravity,
          a_longer_dash_is_held_to_15_but_a_faster_body_is_not_slowed,
          the_shotgun_fires_again_after_1_6_seconds, no_speed_passes_32,
          a_wall_slows_a_fall_to_1_5_unless_it_is_slick,
          crawling_rises_at_12_until_the_meter_is_spent_and_it_refills_only_off_the_wall,
          other_kits_have_neither_shotgun_nor_grip)
