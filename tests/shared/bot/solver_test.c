#include "shared/bot/distance_field.h"
#include "shared/bot/pruned_level.h"
#include "shared/bot/solver.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/geometry_builder.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"

typedef struct {
    Role role;
    Bounds box;
} Block;

#define LEVEL_OF(...) \
    level_of((const Block[]){__VA_ARGS__}, sizeof((const Block[]){__VA_ARGS__}) / sizeof(Block))

/* The start is just above a floor at y = 0, which runs from x = -40 to 40. */
static Level level_of(const Block *blocks, size_t count)
{
    static const Block ground = {ROLE_SOLID, {{-40, -1}, {40, 0}}};
    Level level = level_for_kit(KIT_CLASSIC, RULESET_1);
    GeometryBuilder *builder = geometry_builder_create();
    Error error;
    for (size_t i = 0; i <= count; i++) {
        const Block *block = i < count ? &blocks[i] : &ground;
        const Bounds box = block->box;
        const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        ck_assert(geometry_builder_add(builder, block->role, (double)i, corners, 4, &error));
    }
    ck_assert(geometry_builder_finish(builder, (Vec2){0, 2}, &level.geometry, &error));
    geometry_builder_destroy(builder);
    return level;
}

static void assert_replays_to_the_finish(const Route *route, const Level *level)
{
    RunState end;
    input_track_play(&route->track, level, route->progress.ticks, &end);
    ck_assert(route->progress.finished);
    ck_assert(end.progress.finished);
    ck_assert_uint_eq(end.progress.time_ms, route->progress.time_ms);
}

static void assert_solved(Level level)
{
    Route route = solver_solve(&level, NULL, NULL);
    assert_replays_to_the_finish(&route, &level);
    input_track_destroy(&route.track);
    geometry_destroy(&level.geometry);
}

typedef struct {
    double share, enough;
    int refusals;
} Watcher;

static bool watch(void *context, double share)
{
    Watcher *watcher = context;
    ck_assert(share >= watcher->share && share <= 1);
    watcher->share = share;
    watcher->refusals += share >= watcher->enough;
    return share < watcher->enough;
}

START_TEST(a_route_is_the_same_twice)
{
    Course *course = catalogue_builtin("girders");
    Route first = solver_solve(&course->level, NULL, NULL);
    Route second = solver_solve(&course->level, NULL, NULL);
    assert_replays_to_the_finish(&first, &course->level);
    ck_assert_uint_eq(first.progress.ticks, second.progress.ticks);
    for (uint32_t tick = 0; tick < first.progress.ticks; tick++)
        ck_assert(run_input_equal(input_track_at(&first.track, tick),
                                  input_track_at(&second.track, tick)));
    input_track_destroy(&first.track);
    input_track_destroy(&second.track);
    course_release(course);
}
END_TEST

START_TEST(a_plain_dash_is_run_flat_out)
{
    Level level = LEVEL_OF({ROLE_FINISH, {{30.5, 0}, {32, 10}}});
    Route route = solver_solve(&level, NULL, NULL);
    assert_replays_to_the_finish(&route, &level);
    /* 30 m at 12 m/s, and at most 0.3 s lost in reaching that speed at 20 m/s^2. */
    ck_assert_uint_ge(route.progress.time_ms, 2500);
    ck_assert_uint_le(route.progress.time_ms, 2800);
    input_track_destroy(&route.track);
    geometry_destroy(&level.geometry);
}
END_TEST

START_TEST(a_checkpoint_behind_the_start_is_fetched_first)
{
    assert_solved(LEVEL_OF({ROLE_CHECKPOINT, {{-30, 0}, {-29, 3}}},
                           {ROLE_HAZARD, {{-18, 0}, {-14, 0.5}}},
                           {ROLE_FINISH, {{10, 0}, {11, 3}}}));
}
END_TEST

START_TEST(a_finish_overhead_is_reached_by_going_away_and_swinging_up)
{
    assert_solved(LEVEL_OF({ROLE_SOLID, {{-40, 9}, {20, 10}}}, {ROLE_ANCHOR, {{27, 15}, {27, 15}}},
                           {ROLE_FINISH, {{0, 10}, {1, 13}}}));
}
END_TEST

START_TEST(a_walled_off_finish_is_unsolved_and_the_attempt_ends_at_the_wall)
{
    Level level = LEVEL_OF({ROLE_SOLID, {{10, 0}, {10.1, 5}}}, {ROLE_SOLID, {{10, 5}, {20, 5.1}}},
                           {ROLE_HAZARD, {{20, 0}, {20.1, 5}}}, {ROLE_FINISH, {{14, 0}, {15, 3}}});
    Route route = solver_solve(&level, NULL, NULL);
    ck_assert(!route.progress.finished);
    ck_assert(route.walled_off);
    ck_assert_double_eq_tol(route.reached.x, 14.5, 5.1);
    input_track_destroy(&route.track);
    geometry_destroy(&level.geometry);
}
END_TEST

START_TEST(giving_up_returns_the_attempt_so_far)
{
    Level level = LEVEL_OF({ROLE_FINISH, {{30, 0}, {31, 10}}});
    Watcher watcher = {.enough = 0.2};
    Route route = solver_solve(&level, watch, &watcher);
    ck_assert(!route.progress.finished);
    ck_assert_int_eq(watcher.refusals, 1);

    RunState end;
    input_track_play(&route.track, &level, route.progress.ticks, &end);
    ck_assert_double_gt(route.reached.x, 1);
    ck_assert_double_eq(end.race.racers[0].body.pos.x, route.reached.x);
    input_track_destroy(&route.track);
    geometry_destroy(&level.geometry);
}
END_TEST

START_TEST(each_skill_is_slower_than_the_one_before)
{
    Course *course = catalogue_builtin("girders");
    Route ace = solver_solve(&course->level, NULL, NULL);
    uint32_t previous_ms = 0;
    for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++) {
        Route route = solver_ease(&course->level, &ace, skill, NULL, NULL);
        assert_replays_to_the_finish(&route, &course->level);
        ck_assert_double_gt(route.progress.time_ms, previous_ms * 1.15);
        for (size_t i = 0; i < route.track.count; i++)
            ck_assert(!(route.track.changes[i].input.seats[0].buttons & BUTTON_RESPAWN));
        previous_ms = route.progress.time_ms;
        input_track_destroy(&route.track);
    }
    ck_assert_uint_ge(previous_ms, 3 * ace.progress.time_ms);
    ck_assert_uint_ge(previous_ms, ace.progress.time_ms + 20000);
    input_track_destroy(&ace.track);
    course_release(course);
}
END_TEST

START_TEST(an_eased_route_finishes_slowly_even_when_given_up)
{
    Level level = LEVEL_OF({ROLE_HAZARD, {{5, 0}, {12, 0.5}}}, {ROLE_FINISH, {{20, 0}, {21, 10}}});
    Route ace = solver_solve(&level, NULL, NULL);
    Route route = solver_ease(&level, &ace, SKILL_NOVICE, watch, &(Watcher){0});
    assert_replays_to_the_finish(&route, &level);
    ck_assert_uint_ge(route.progress.time_ms, ace.progress.time_ms + 20000);
    input_track_destroy(&route.track);
    input_track_destroy(&ace.track);
    geometry_destroy(&level.geometry);
}
END_TEST

/* With no hook, so that only the ability under test can get past `obstacle`. */
static Level tendril_level_with(Block obstacle)
{
    Level level = LEVEL_OF(obstacle, {ROLE_FINISH, {{30, 0}, {31, 30}}});
    level.kit = KIT_TENDRIL;
    level.tuning = tuning_for_kit(KIT_TENDRIL, RULESET_1);
    level.tuning.hook_range = 0;
    return level;
}

START_TEST(it_climbs_a_wall_that_no_jump_clears)
{
    Level level = tendril_level_with((Block){ROLE_SOLID, {{10, 0}, {14, 14}}});
    level.tuning.shotgun = 0;
    level.tuning.jump_speed = 0;
    assert_solved(level);
}
END_TEST

START_TEST(it_dashes_over_a_pool_that_no_jump_clears)
{
    assert_solved(tendril_level_with((Block){ROLE_HAZARD, {{10, 0}, {24, 0.2}}}));
}
END_TEST

START_TEST(stairs_that_start_far_from_the_finish_are_found)
{
    assert_solved(LEVEL_OF({ROLE_SOLID, {{35, 0}, {40, 2.5}}}, {ROLE_SOLID, {{26, 4}, {31, 5}}},
                           {ROLE_SOLID, {{16, 6}, {22, 7}}}, {ROLE_SOLID, {{6, 8}, {12, 9}}},
                           {ROLE_FINISH, {{-1, 9}, {1, 11}}}));
}
END_TEST

static bool count_down(void *asks_left)
{
    return --*(int *)asks_left > 0;
}

START_TEST(a_guide_is_given_up_as_soon_as_it_is_told_to)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_FINISH, (Bounds){{50, 0}, {51, 50}});
    Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, 0});
    int asks_left = 100;
    ck_assert_ptr_null(
        distance_field_create(&level, ROLES_BLOCKING | 1 << ROLE_HAZARD, count_down, &asks_left));
    ck_assert_int_eq(asks_left, 0);
    level_destroy(&level);
}
END_TEST

START_TEST(the_guide_goes_round_a_crack_that_no_racer_fits)
{
    Level level = LEVEL_OF({ROLE_SOLID, {{5, 0}, {6, 1.6}}}, {ROLE_SOLID, {{5, 2.4}, {6, 20}}},
                           {ROLE_FINISH, {{10, 0}, {11, 3}}});
    DistanceField *field = distance_field_create(&level, ROLES_BLOCKING | 1 << ROLE_HAZARD,
                                                 count_down, &(int){INT32_MAX});
    /* Up 18 m to the top of the wall, and down 17 m. */
    ck_assert_double_eq_tol(distance_field_distance(field, 0, level.geometry.start), 38, 3);
    distance_field_destroy(field);
    geometry_destroy(&level.geometry);
}
END_TEST

START_TEST(a_swing_from_a_prop_is_the_same_without_the_far_ones)
{
    Level level = LEVEL_OF({ROLE_FINISH, {{30, 0}, {31, 10}}});
    level.layout = (PropLayout){
        .props = {{PROP_ROCK, {-35, 1}, 1}, {PROP_BALLOON, {5, 7}, 1}, {PROP_ROCK, {25, 1}, 1}},
        .ties = {{.from = 1, .to = 2, .length = 21}},
        .prop_count = 3,
        .tie_count = 1};
    Race whole;
    race_start(&whole, &level);
    Race part = whole;
    const Level pruned = pruned_level(&part, &level, 0.5);
    ck_assert_int_eq(pruned.layout.prop_count, 2);
    for (int tick = 0; tick < TICK_HZ / 2; tick++) {
        race_step(&whole, input_alone((Input){.buttons = BUTTON_GRAPPLE}), &level);
        race_step(&part, input_alone((Input){.buttons = BUTTON_GRAPPLE}), &pruned);
    }
    ck_assert_int_eq(whole.racers[0].rope.held, 1);
    ck_assert_double_eq_tol(vec_distance(part.racers[0].body.pos, whole.racers[0].body.pos), 0,
                            1e-3);
    ck_assert_double_eq_tol(vec_distance(part.racers[0].body.anchor, whole.racers[0].body.anchor),
                            0, 1e-3);
    geometry_destroy(&level.geometry);
}
END_TEST

RUN_TESTS("solver", a_guide_is_given_up_as_soon_as_it_is_told_to,
          stairs_that_start_far_from_the_finish_are_found,
          the_guide_goes_round_a_crack_that_no_racer_fits,
          a_swing_from_a_prop_is_the_same_without_the_far_ones,
          it_climbs_a_wall_that_no_jump_clears, it_dashes_over_a_pool_that_no_jump_clears,
          a_route_is_the_same_twice, a_plain_dash_is_run_flat_out,
          a_checkpoint_behind_the_start_is_fetched_first,
          a_finish_overhead_is_reached_by_going_away_and_swinging_up,
          a_walled_off_finish_is_unsolved_and_the_attempt_ends_at_the_wall,
          giving_up_returns_the_attempt_so_far, each_skill_is_slower_than_the_one_before,
          an_eased_route_finishes_slowly_even_when_given_up)
