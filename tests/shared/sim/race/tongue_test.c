#include "shared/sim/race/hook.h"
#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 origin = {0, 0};
static const Input neutral = {0};
static const Input hold = {.buttons = BUTTON_GRAPPLE};

static void block_towards(Sketch *sketch, Role role, double degrees, double distance)
{
    sketch_box(sketch, role,
               bounds_around(vec_scale(trig_direction_degrees(degrees), distance), 0.4));
}

static double degrees_taken(const Level *level, Input input)
{
    Race race = race_launched(level, origin);
    race_step(&race, input_alone(input), level);
    ck_assert(race.racers[0].body.attached);
    return trig_angle(race.racers[0].body.anchor) / DEGREE;
}

START_TEST(the_fan_prefers_ahead_then_up_then_the_sides_and_refuses_slick)
{
    const double preferred[] = {45, 90, 0, 180};
    for (int slick = 0; slick < 4; slick++) {
        Sketch *sketch = geometry_builder_create();
        /* The less preferred lie nearer, and there is a solid behind each slick block. */
        for (int i = 0; i < 4; i++) {
            block_towards(sketch, i < slick ? ROLE_SLICK : ROLE_SOLID, preferred[i], 8 - i);
            block_towards(sketch, ROLE_SOLID, preferred[i], 10);
        }
        Level level = sketch_finish(sketch, KIT_TONGUE, origin);
        ck_assert_double_eq_tol(fabs(degrees_taken(&level, hold)), preferred[slick], 6);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(the_fan_mirrors_with_the_facing_centres_on_the_aim_and_obeys_its_weights)
{
    Sketch *sketch = geometry_builder_create();
    const double blocks[] = {45, 90, 135, -60};
    for (int i = 0; i < 4; i++)
        block_towards(sketch, ROLE_SOLID, blocks[i], 8);
    Level level = sketch_finish(sketch, KIT_TONGUE, origin);
    ck_assert_double_eq_tol(degrees_taken(&level, (Input){-AXIS_MAX, 0, BUTTON_GRAPPLE, 0}), 135,
                            4);
    Input input = hold;
    input_aim_at(&input, -60);
    ck_assert_double_eq_tol(degrees_taken(&level, input), -60, 4);
    input_aim_at(&input, -40); /* a miss, which the next direction makes good */
    ck_assert_double_eq_tol(degrees_taken(&level, input), -60, 4);
    level_tune(&level, "fan_weight_4", 50);
    ck_assert_double_eq_tol(degrees_taken(&level, hold), 90, 4);
    level_destroy(&level);
}
END_TEST

static Level under_anchor(Sketch *sketch, Kit kit, double height)
{
    sketch_anchor(sketch, (Vec2){0, height});
    return sketch_finish(sketch, kit, origin);
}

START_TEST(the_tether_stretches_by_weight_over_stiffness_and_never_pushes)
{
    Level level = under_anchor(geometry_builder_create(), KIT_TONGUE, 8);
    Race race = race_launched(&level, origin);
    race_hold(&race, hold, 15 * TICK_HZ, &level);
    ASSERT_NEAR(race.racers[0].body.pos, ((Vec2){0, -30.0 / 40}), 1e-6);

    race = race_launched(&level, (Vec2){0, 15});
    race_hold(&race, hold, 20, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.y, 15 - 10, 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(menu_navigation_pushes_along_the_swing)
{
    Sketch *sketch = geometry_builder_create();
    sketch_anchor(sketch, (Vec2){6, 6});
    Level level = sketch_finish(sketch, KIT_TONGUE, origin);
    level_tune(&level, "gravity", 0);
    Race race = race_launched(&level, origin);
    race_hold(&race, (Input){.move = AXIS_MAX, .buttons = BUTTON_GRAPPLE}, 6, &level);
    ASSERT_NEAR(race.racers[0].body.vel, vec_scale(trig_direction_degrees(-45), 20 * 0.1), 0.02);
    level_destroy(&level);
}
END_TEST

START_TEST(letting_go_after_a_swing_adds_the_bump_but_a_tap_does_not)
{
    Level level = under_anchor(geometry_builder_create(), KIT_TONGUE, 5);
    level_tune(&level, "gravity", 0);
    for (int swung = 0; swung <= 1; swung++) {
        Race race = race_launched(&level, (Vec2){10, 0});
        race_hold(&race, hold, swung ? TICK_HZ : 1, &level);
        const double speed = vec_length(race.racers[0].body.vel);
        race_step(&race, input_alone(neutral), &level);
        ck_assert_double_eq_tol(vec_length(race.racers[0].body.vel) - speed, swung ? 3 : 0, 0.1);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(with_jump_first_a_shot_from_the_ground_hops_and_then_hooks)
{
    Level level = under_anchor(sketch_with_floor(), KIT_TONGUE, 9);
    level.geometry.start.y = RACER_RADIUS;
    for (int hop = 0; hop <= 1; hop++) {
        level_tune(&level, "jump_first", hop);
        Race race = race_launched(&level, origin);
        race_step(&race, input_alone(neutral), &level);
        while (!race.racers[0].body.attached && race.progress.ticks < 30)
            race_step(&race, input_alone(hold), &level);
        ck_assert(race.racers[0].body.attached);
        ck_assert_int_eq(race.racers[0].body.pos.y > 1.5, hop);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_wrap_then_an_unwrap_restores_the_rope_in_every_kit)
{
    const Kit kits[] = {KIT_CLASSIC, KIT_TONGUE};
    for (int i = 0; i < 4; i++) {
        const double way = i < 2 ? 1 : -1;
        Sketch *sketch = geometry_builder_create();
        sketch_polygon(sketch, ROLE_SLICK, (Vec2[]){{way, 5}, {3 * way, 7}, {way, 7}}, 3);
        Level level = under_anchor(sketch, kits[i % 2], 10);
        level_tune(&level, "wrap", 1);
        Race race = race_launched(&level, (Vec2){9 * way, 0});
        while (race.racers[0].rope.wrap_count == 0 && race.progress.ticks < TICK_HZ)
            race_step(&race, input_alone(hold), &level);
        ASSERT_NEAR(race.racers[0].body.anchor, ((Vec2){way, 5}), 0);
        ck_assert_double_eq_tol(race.racers[0].body.rope_length, 10 - hypot(1, 5), 1e-12);
        while (race.racers[0].rope.wrap_count > 0 && race.progress.ticks < 5 * TICK_HZ)
            race_step(&race, input_alone(hold), &level);
        ASSERT_NEAR(race.racers[0].body.anchor, ((Vec2){0, 10}), 0);
        ck_assert_double_eq_tol(race.racers[0].body.rope_length, 10, 1e-12);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(the_rope_winds_round_a_post_corner_by_corner_and_keeps_its_length)
{
    Sketch *sketch = geometry_builder_create();
    for (int half = 0; half < 2; half++) /* the seam's corners must not count */
        sketch_box(sketch, ROLE_SOLID, (Bounds){{-0.5 + half / 2.0, 9}, {half / 2.0, 10}});
    Level level = sketch_finish(sketch, KIT_TENDRIL, (Vec2){-0.25, 0});
    level_tune(&level, "gravity", 0);
    level_tune(&level, "wrap", 1);
    level_tune(&level, "retract", 0);
    Race race = race_launched(&level, (Vec2){15, 0});
    while (race.racers[0].rope.wrap_count < 5 && race.progress.ticks < 10 * TICK_HZ)
        race_step(&race, input_alone(hold), &level);
    ck_assert_double_eq_tol(rope_wrap_length(&race.racers[0]), 0.75 + 4, 1e-9);
    ck_assert_double_eq_tol(race.racers[0].body.rope_length, 9 - 4.75, 1e-9);
    ck_assert_double_eq_tol(vec_length(race.racers[0].body.vel), 15, 0.05);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("tongue", the_fan_prefers_ahead_then_up_then_the_sides_and_refuses_slick,
          the_fan_mirrors_with_the_facing_centres_on_the_aim_and_obeys_its_weights,
          the_tether_stretches_by_weight_over_stiffness_and_never_pushes,
          menu_navigation_pushes_along_the_swing,
          letting_go_after_a_swing_adds_the_bump_but_a_tap_does_not,
          with_jump_first_a_shot_from_the_ground_hops_and_then_hooks,
          a_wrap_then_an_unwrap_restores_the_rope_in_every_kit,
          the_rope_winds_round_a_post_corner_by_corner_and_keeps_its_length)
