#include "shared/base/memory.h"
#include "shared/sim/race/prop_motion.h"
#include "shared/sim/race/prop_sleep.h"
#include "shared/sim/ticks.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

/* Just past a whole second, when all wake anyway. */
enum { SETTLING_TICKS = 10 * TICK_HZ + 1 };

static const Input idle = {0};

/* The racer stands at x = 0. */
static Level floor_with(const PropDraft *props, size_t count, const TieDraft *tie)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, RACER_RADIUS});
    level_furnish(&level, props, count, tie, tie != NULL);
    return level;
}

static Race with_all_asleep(const Level *level)
{
    Race race = race_launched(level, (Vec2){0, 0});
    race_hold(&race, idle, SETTLING_TICKS, level);
    ck_assert_uint_eq(props_awake(&race, level), 0);
    return race;
}

START_TEST(a_bouncing_ball_sleeps_only_on_the_floor)
{
    Level level = floor_with(&(PropDraft){PROP_BALL, .pos = {10, 3}, .radius = 0.5}, 1, NULL);
    Race race = race_launched(&level, (Vec2){0, 0});
    for (int tick = 0; props_awake(&race, &level); tick++) {
        ck_assert_int_lt(tick, 60 * TICK_HZ);
        race_step(&race, input_alone(idle), &level);
    }
    ASSERT_NEAR(race.props.bodies[0].pos, ((Vec2){10, 0.5}), 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_sleeper_is_struck_by_another_prop)
{
    const PropDraft balls[] = {{PROP_BALL, .pos = {10, 0.5}, .radius = 0.5},
                               {PROP_BALL, .pos = {15, 0.5}, .radius = 0.5}};
    Level level = floor_with(balls, COUNT_OF(balls), NULL);
    Race race = with_all_asleep(&level);
    for (int tick = 0; tick < 20; tick++) {
        props_drag(&race.props, &level, 0, (Vec2){20, 0.5});
        race_step(&race, input_alone(idle), &level);
        ck_assert_double_gt(race.props.bodies[1].pos.x - race.props.bodies[0].pos.x, 0.99);
    }
    ck_assert_double_gt(race.props.bodies[1].pos.x, 16);
    level_destroy(&level);
}
END_TEST

START_TEST(a_sleeper_is_towed_by_its_tie)
{
    const PropDraft rocks[] = {{PROP_ROCK, .pos = {10, 0.75}}, {PROP_ROCK, .pos = {20, 0.75}}};
    Level level =
        floor_with(rocks, COUNT_OF(rocks), &(TieDraft){.ends = {rocks[0].pos, rocks[1].pos}});
    Race race = with_all_asleep(&level);
    for (int tick = 0; tick < 30; tick++) {
        props_drag(&race.props, &level, 1, (Vec2){30, 0.75});
        race_step(&race, input_alone(idle), &level);
    }
    ck_assert_double_gt(race.props.bodies[0].pos.x, 12);
    level_destroy(&level);
}
END_TEST

START_TEST(a_sleeping_balloon_follows_a_change_of_tuning)
{
    Level level = floor_with(&(PropDraft){PROP_BALLOON, .pos = {10, 6}}, 1,
                             &(TieDraft){.ends = {{10, 6}, {10, 0}}});
    Race race = with_all_asleep(&level);
    level.tuning.props.balloon_lift = -10;
    race_hold(&race, idle, 2 * TICK_HZ, &level);
    ck_assert_double_lt(race.props.bodies[0].pos.y, 5.5);
    level_destroy(&level);
}
END_TEST

START_TEST(a_rock_falls_as_soon_as_the_hand_lets_go)
{
    Level level = floor_with(&(PropDraft){PROP_ROCK, .pos = {10, 0.75}}, 1, NULL);
    Race race = with_all_asleep(&level);
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        props_drag(&race.props, &level, 0, (Vec2){10, 20});
        race_step(&race, input_alone(idle), &level);
    }
    const double height = race.props.bodies[0].pos.y;
    race_hold(&race, idle, TICK_HZ / 2, &level);
    ck_assert_double_lt(race.props.bodies[0].pos.y, height - 1);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("prop_sleep", a_bouncing_ball_sleeps_only_on_the_floor,
          a_sleeper_is_struck_by_another_prop, a_sleeper_is_towed_by_its_tie,
          a_sleeping_balloon_follows_a_change_of_tuning, a_rock_falls_as_soon_as_the_hand_lets_go)
