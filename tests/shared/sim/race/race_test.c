#include "shared/sim/game.h"
#include "tests/support/masher.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 origin = {0, 0};
static const Input neutral = {0};

static Bounds line_at(double x)
{
    return (Bounds){{x, -2}, {x, 4}};
}

/* Without gravity a racer keeps its speed, so the time of each crossing is known. */
static Level weightless(Sketch *sketch)
{
    Level level = sketch_finish(sketch, KIT_CLASSIC, origin);
    level_tune(&level, "gravity", 0);
    level_tune(&level, "speed_cap", 200);
    return level;
}

static Level checkpoints_then_finish(double first, double second, double finish)
{
    Sketch *sketch = geometry_builder_create();
    sketch_checkpoint(sketch, 20, line_at(second));
    sketch_checkpoint(sketch, 3, line_at(first));
    sketch_box(sketch, ROLE_FINISH, line_at(finish));
    return weightless(sketch);
}

START_TEST(times_come_from_the_substep_of_the_crossing)
{
    for (int substep = 240; substep < 248; substep++) {
        const double reached = 10 * (substep - 0.5) / 240 + RACER_RADIUS;
        Level level = checkpoints_then_finish(2, reached - 5, reached);
        Race race = race_launched(&level, (Vec2){10, 0});
        race_hold(&race, neutral, 100, &level);
        ck_assert(race.progress.finished);
        ck_assert_int_eq(race.progress.time_ms, lround(substep * 1000.0 / 240));
        ck_assert_int_eq(race.progress.split_ms, race.progress.time_ms - 500);
        ck_assert_int_eq(race.progress.ticks, (substep + 3) / 4);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_finished_run_is_frozen)
{
    Level level = checkpoints_then_finish(2, 4, 6);
    RunState state = {.race = race_launched(&level, (Vec2){10, 0})};
    race_hold(&state.race, neutral, TICK_HZ, &level);
    ck_assert(state.progress.finished);
    const uint64_t hash = game_hash(&state, &level);
    Masher masher = masher_create(1);
    for (int tick = 0; tick < 5000; tick++)
        game_step(&state, input_alone(masher_next(&masher)), &level);
    ck_assert_uint_eq(game_hash(&state, &level), hash);
    level_destroy(&level);
}
END_TEST

START_TEST(checkpoints_count_only_in_order_and_the_finish_only_after_them)
{
    Level level = checkpoints_then_finish(15, 10, 5);
    Race race = race_launched(&level, (Vec2){20, 0});
    race_hold(&race, neutral, TICK_HZ, &level);
    ck_assert_uint_eq(race.progress.stage, 1);
    ck_assert(!race.progress.finished);
    race.racers[0].body.vel.x = -20;
    race_hold(&race, neutral, TICK_HZ, &level);
    ck_assert_uint_eq(race.progress.stage, 2);
    ck_assert(race.progress.finished);
    level_destroy(&level);
}
END_TEST

START_TEST(the_fastest_racer_skips_no_gate_however_close_they_stand)
{
    for (int i = 0; i < 100; i++) {
        const double x = 5 + i / 100.0;
        Level level = checkpoints_then_finish(x, x + 0.01, x + 3);
        Race race = race_launched(&level, (Vec2){200, 0});
        race_hold(&race, neutral, 5, &level);
        ck_assert(race.progress.finished);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(the_fastest_racer_is_caught_by_a_hazard_that_it_only_grazes)
{
    for (int i = 0; i < 100; i++) {
        const bool grazes = i % 2;
        Sketch *sketch = geometry_builder_create();
        sketch_polygon(sketch, ROLE_HAZARD, &(Vec2){5 + i / 100.0, grazes ? 0.499 : 0.501}, 1);
        Level level = weightless(sketch);
        Race race = race_launched(&level, (Vec2){200, 0});
        race_hold(&race, neutral, 5, &level);
        ck_assert_uint_eq(race.respawns, grazes);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_hazard_returns_the_racer_to_its_checkpoint_with_the_clock_running)
{
    Sketch *sketch = geometry_builder_create();
    sketch_checkpoint(sketch, 1, line_at(3));
    sketch_box(sketch, ROLE_HAZARD, line_at(8));
    Level level = weightless(sketch);
    Race race = race_launched(&level, (Vec2){10, 0});
    race_hold(&race, neutral, TICK_HZ, &level);
    ASSERT_NEAR(race.racers[0].body.pos, ((Vec2){3, 1}), 0);
    ASSERT_NEAR(race.racers[0].body.vel, origin, 0);
    ck_assert_uint_eq(race.progress.stage, 1);
    ck_assert_uint_eq(race.progress.time_ms, 1000);
    level_destroy(&level);
}
END_TEST

START_TEST(a_checkpoint_whose_middle_is_blocked_respawns_where_it_was_touched)
{
    Sketch *sketch = geometry_builder_create();
    sketch_checkpoint(sketch, 1, line_at(3));
    sketch_box(sketch, ROLE_SOLID, (Bounds){{2, 0.8}, {4, 2}});
    Level level = weightless(sketch);
    Race race = race_launched(&level, (Vec2){10, 0});
    race_hold(&race, neutral, TICK_HZ, &level);
    race_step(&race, input_alone((Input){.buttons = BUTTON_RESPAWN}), &level);
    ASSERT_NEAR(race.racers[0].body.pos, ((Vec2){3 - RACER_RADIUS, 0}), 0.05);
    level_destroy(&level);
}
END_TEST

START_TEST(respawn_acts_once_a_press_and_drops_the_rope)
{
    Sketch *sketch = geometry_builder_create();
    Level level = weightless(sketch);
    Race race = race_launched(&level, (Vec2){10, 0});
    ck_assert(grappler_attach(&race.racers[0].body, &level.tuning.grappler, (Vec2){0, 5}));
    race_hold(&race, (Input){.buttons = BUTTON_GRAPPLE}, 30, &level);
    race_hold(&race, (Input){.buttons = BUTTON_GRAPPLE | BUTTON_RESPAWN}, 30, &level);
    ck_assert_uint_eq(race.respawns, 1);
    ck_assert(!race.racers[0].body.attached);
    ASSERT_NEAR(race.racers[0].body.pos, origin, 0);
    level_destroy(&level);
}
END_TEST

START_TEST(a_fall_respawns_the_racer_at_fall_depth)
{
    Level level = sketch_finish(geometry_builder_create(), KIT_CLASSIC, origin);
    level_tune(&level, "fall_depth", 15); /* one second */
    Race race = race_launched(&level, origin);
    race_hold(&race, neutral, TICK_HZ - 1, &level);
    ck_assert_uint_eq(race.respawns, 0);
    race_step(&race, input_alone(neutral), &level);
    ck_assert_uint_eq(race.respawns, 1);
    ASSERT_NEAR(race.racers[0].body.pos, origin, 0.01);
    level_destroy(&level);
}
END_TEST

START_TEST(blending_moves_part_of_the_way_but_not_across_a_respawn)
{
    Level level = checkpoints_then_finish(20, 30, 40);
    RunState state = {.race = race_launched(&level, (Vec2){10, 0})};
    RunState next = state;
    race_hold(&next.race, neutral, 6, &level);
    game_blend(&state, &next, 0.25, &level);
    ck_assert_uint_eq(state.progress.time_ms, 25);
    ck_assert_double_eq_tol(game_distance_left(&state, &level), hypot(19.75, 1), 1e-9);
    game_step(&next, input_alone((Input){.buttons = BUTTON_RESPAWN}), &level);
    game_blend(&state, &next, 0.5, &level);
    ASSERT_NEAR(game_pose(&state, 0, &level).pos, ((Vec2){0.25, 0}), 1e-9);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("race", times_come_from_the_substep_of_the_crossing, a_finished_run_is_frozen,
          checkpoints_count_only_in_order_and_the_finish_only_after_them,
          the_fastest_racer_skips_no_gate_however_close_they_stand,
          the_fastest_racer_is_caught_by_a_hazard_that_it_only_grazes,
          a_hazard_returns_the_racer_to_its_checkpoint_with_the_clock_running,
          a_checkpoint_whose_middle_is_blocked_respawns_where_it_was_touched,
          respawn_acts_once_a_press_and_drops_the_rope, a_fall_respawns_the_racer_at_fall_depth,
          blending_moves_part_of_the_way_but_not_across_a_respawn)
