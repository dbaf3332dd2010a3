#include "shared/sim/race/hook.h"
#include "shared/sim/ticks.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 origin = {0, 0};
static const Vec2 overhead = {0, 10};
static const Input neutral = {0};
static const Input grapple = {.buttons = BUTTON_GRAPPLE};

static Level weightless_under_an_anchor(void)
{
    Sketch *sketch = geometry_builder_create();
    sketch_anchor(sketch, overhead);
    Level level = sketch_finish(sketch, KIT_CLASSIC, origin);
    level_tune(&level, "gravity", 0);
    return level;
}

START_TEST(the_hook_takes_the_nearest_anchor_in_sight_or_the_one_aimed_at)
{
    const Vec2 hidden = {0, 4};
    const Vec2 nearest = {-6, 0};
    const Vec2 farther = {9, 1};
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SLICK, (Bounds){{-1, 2}, {1, 2.1}});
    sketch_anchor(sketch, hidden);
    sketch_anchor(sketch, nearest);
    sketch_anchor(sketch, farther);
    sketch_anchor(sketch, (Vec2){10, 10}); /* 14.1 away */
    Level level = sketch_finish(sketch, KIT_CLASSIC, origin);
    const Race race = race_launched(&level, origin);

    ASSERT_NEAR(hook_target(&race, 0, neutral, &level).point, nearest, 0);
    Input aimed = neutral;
    input_aim_at(&aimed, 45);
    ASSERT_NEAR(hook_target(&race, 0, aimed, &level).point, farther, 0);
    level_tune(&level, "hook_range", 5);
    ck_assert(!hook_target(&race, 0, neutral, &level).found);
    level_destroy(&level);
}
END_TEST

START_TEST(a_held_hook_catches_once_an_anchor_is_in_reach)
{
    Level level = weightless_under_an_anchor();
    Race race = race_launched(&level, (Vec2){10, 0});
    race.racers[0].body.pos = (Vec2){-20, 10};
    race_hold(&race, grapple, 30, &level);
    ck_assert(!race.racers[0].body.attached);
    race_hold(&race, grapple, 10, &level);
    ck_assert(race.racers[0].body.attached);
    ck_assert_double_eq_tol(race.racers[0].body.rope_length, 14, 10 * TICK_SECONDS + 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(the_boost_grows_with_the_swing_up_to_sixty_degrees)
{
    Level level = weightless_under_an_anchor();
    for (uint32_t ticks = 10; ticks <= 120; ticks += 10) {
        Race race = race_launched(&level, (Vec2){10, 0}); /* a radian a second */
        race_hold(&race, grapple, ticks, &level);
        const double boost = 1 + 0.1 * min_real(ticks * TICK_SECONDS / (PI / 3), 1);
        const Vec2 expected = vec_scale(race.racers[0].body.vel, boost);
        race_step(&race, input_alone(neutral), &level);
        ASSERT_NEAR(race.racers[0].body.vel, expected, 1e-6);
    }
    level_destroy(&level);
}
END_TEST

static double speed_after_ten_taps(Vec2 vel)
{
    Level level = weightless_under_an_anchor();
    Race race = race_launched(&level, vel);
    for (int tap = 0; tap < 10; tap++) {
        race_step(&race, input_alone(grapple), &level);
        ck_assert(race.racers[0].body.attached);
        race_step(&race, input_alone(neutral), &level);
    }
    level_destroy(&level);
    return vec_length(race.racers[0].body.vel);
}

START_TEST(tapping_the_hook_earns_no_boost)
{
    ck_assert_double_eq(speed_after_ten_taps((Vec2){0, 10}), 10);
    /* On a taut rope, the taps earn only the sixth of a radian that they really swing. */
    ck_assert_double_le(speed_after_ten_taps((Vec2){10, 0}), 10 * (1 + 0.1 * (1.0 / 6) / (PI / 3)));
}
END_TEST

START_TEST(reeling_against_a_solid_stalls_the_winch)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-50, 2}, {50, 2}});
    Level level = sketch_finish(sketch, KIT_CLASSIC, origin);
    Race race = race_launched(&level, (Vec2){2, 0});
    ck_assert(grappler_attach(&race.racers[0].body, &level.tuning.grappler, overhead));
    for (int tick = 0; tick < 20 * TICK_HZ; tick++) {
        race_step(&race, input_alone((Input){.reel = -AXIS_MAX, .buttons = BUTTON_GRAPPLE}),
                  &level);
        ck_assert_double_le(race.racers[0].body.pos.y, 2 - RACER_RADIUS + 1e-6);
        ck_assert_double_le(vec_distance(race.racers[0].body.pos, overhead),
                            race.racers[0].body.rope_length + 1e-6);
        /* A stalled winch does no work: the speed is at most what 10 m to 8.5 m of rope gives. */
        ck_assert_double_le(vec_length(race.racers[0].body.vel), 2 * 10 / 8.5 + 0.01);
    }
    ck_assert_double_eq_tol(race.racers[0].body.rope_length, 8.5, 0.1);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("hook", the_hook_takes_the_nearest_anchor_in_sight_or_the_one_aimed_at,
          a_held_hook_catches_once_an_anchor_is_in_reach,
          the_boost_grows_with_the_swing_up_to_sixty_degrees, tapping_the_hook_earns_no_boost,
          reeling_against_a_solid_stalls_the_winch)
