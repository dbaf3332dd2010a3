#include "shared/course/task_settings.h"
#include "shared/sim/crane/overlap.h"
#include "shared/sim/crane/wind.h"
#include "shared/sim/game.h"
#include "shared/sim/ticks.h"
#include "tests/support/sketch.h"
#include "tests/support/suite.h"
#include "tests/support/wharf.h"

static const Input up = {.reel = -AXIS_MAX};
static const Input creep_down = {.reel = AXIS_MAX / 8};
static const Input creep_right = {.move = AXIS_MAX / 4};

/* A boom at y = 20 over ground at y = 0, with one more shape. A box of 4 by 2 waits at x = 0, and
 * its cell is at x = 20, on a deck at the same height. */
static Level site_with(Role role, Bounds shape)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SHORE, (Bounds){{-20, -5}, {14, 0}});
    sketch_box(sketch, ROLE_ABOARD, (Bounds){{15, -5}, {45, 0}});
    sketch_box(sketch, role, shape);
    Level level = sketch_finish(sketch, KIT_CRANE, (Vec2){0, 0});
    level.task = task_blank();
    level.task.boom = (Boom){20, -10, 40};
    level.task.rope_min = 2;
    level.task.rope_max = 24;
    level.task.start_rope = 14;
    level.task.ship.pivot = (Vec2){30, 0};
    task_add_box(&level.task, (TaskBox){{4, 2}, {{0, 0}, false}, {{20, 0}, true}});
    level_tune(&level, "wind", 0);
    return level;
}

static Level plain_site(void)
{
    return site_with(ROLE_SHORE, (Bounds){{-20, 0}, {-19, 1}});
}

/* With the underside of the box at `y`. */
static Crane carrying_at(double x, double y)
{
    return (Crane){.trolley_x = x, .swing.length = 18 - y, .carrying = true};
}

static void hold(Crane *crane, Input input, double seconds, const Level *level)
{
    for (uint32_t tick = 0; tick < ticks_in(seconds); tick++)
        crane_step(crane, input, level);
}

static CraneEvent hold_until_event(Crane *crane, Input input, const Level *level)
{
    for (int tick = 0; tick < 30 * TICK_HZ; tick++) {
        crane_step(crane, input, level);
        if (crane_event(crane) != CRANE_NOTHING)
            return crane_event(crane);
    }
    return CRANE_NOTHING;
}

START_TEST(a_wall_of_no_thickness_stops_the_load_at_its_side)
{
    Level level = site_with(ROLE_SHORE, (Bounds){{10, 0}, {10, 12}});
    Crane crane = carrying_at(5, 3);
    ck_assert_int_eq(hold_until_event(&crane, creep_right, &level), CRANE_STRIKE);
    ck_assert_int_eq(crane.last_touch, TOUCH_SIDE);
    hold(&crane, creep_right, 3, &level);
    ck_assert_double_eq_tol(crane_load(&crane, &level).x, 8, 1e-3);
    ck_assert_double_eq_tol(crane.swing.length, 15, 1e-9);
    ck_assert_uint_eq(crane.strikes, 1);
    level_destroy(&level);
}
END_TEST

START_TEST(an_overhang_stops_the_hoist_until_it_pays_out)
{
    Level level = site_with(ROLE_SHORE, (Bounds){{8, 10}, {14, 11}});
    Crane crane = carrying_at(7, 3);
    ck_assert_int_eq(hold_until_event(&crane, up, &level), CRANE_STRIKE);
    ck_assert_int_eq(crane.last_touch, TOUCH_UNDERSIDE);
    hold(&crane, up, 2, &level);
    ck_assert_double_eq_tol(crane_load(&crane, &level).y, 10 - SPREADER_HEIGHT, 1e-6);
    hold(&crane, creep_down, 2, &level);
    ck_assert(!crane.in_contact);
    ck_assert_uint_eq(crane.strikes, 1);
    level_destroy(&level);
}
END_TEST

START_TEST(a_box_can_be_stood_on_a_solid_gently_but_not_dropped)
{
    Level level = site_with(ROLE_SHORE, (Bounds){{8, 5}, {14, 6}});
    Crane crane = carrying_at(10, 7);
    hold(&crane, creep_down, 5, &level);
    ck_assert(crane.resting);
    ck_assert_double_eq_tol(crane_load(&crane, &level).y, 8, 1e-6);
    ck_assert_uint_eq(crane.strikes, 0);
    crane = carrying_at(10, 12);
    ck_assert_int_eq(hold_until_event(&crane, (Input){.reel = AXIS_MAX}, &level), CRANE_STRIKE);
    ck_assert_int_eq(crane.last_touch, TOUCH_TOP);
    level_destroy(&level);
}
END_TEST

START_TEST(a_keep_out_zone_stops_nothing_and_each_entry_is_one_strike)
{
    Level level = site_with(ROLE_KEEP_OUT, (Bounds){{8, 6}, {14, 8}});
    Crane crane = carrying_at(10, 1);
    hold(&crane, up, 6, &level);
    ck_assert_double_eq_tol(crane.swing.length, 2, 1e-9);
    ck_assert_uint_eq(crane.strikes, 1);
    ck_assert_int_eq(crane.last_touch, TOUCH_KEEP_OUT);
    ck_assert_int_eq(hold_until_event(&crane, creep_down, &level), CRANE_STRIKE);
    ck_assert_double_eq_tol(crane_load(&crane, &level).y - 2, 8, 0.02);
    level_destroy(&level);
}
END_TEST

START_TEST(a_box_latched_off_centre_is_not_put_inside_its_neighbour)
{
    Level level = site_with(ROLE_SHORE, (Bounds){{2.1, 0}, {3, 1.5}});
    Crane crane = {.trolley_x = 0.4, .swing.length = 17};
    ck_assert_int_eq(hold_until_event(&crane, creep_down, &level), CRANE_LATCH);
    ck_assert_double_eq_tol(crane_load(&crane, &level).x, 0, 0.01);
    ck_assert_uint_eq(crane.strikes, 0);
    level_destroy(&level);
}
END_TEST

/* A deck at A sin(wt) meets a box that hangs still at A / 2 when wt is 30 degrees. */
START_TEST(a_rising_deck_seats_a_still_box_at_its_own_speed)
{
    Level level = plain_site();
    level.task.ship.heave = 2;
    level.task.ship.heave_period = 6;
    Crane crane = carrying_at(20, 1);
    ck_assert_int_eq(hold_until_event(&crane, (Input){0}, &level), CRANE_SCUFF);
    ck_assert_double_eq_tol(crane.progress.ticks, 0.5 * TICK_HZ, 1.5);
    ck_assert_double_eq_tol(crane.landings[0].descent, 2 * (2 * PI / 6) * cos(PI / 6), 0.03);
    level_destroy(&level);
}
END_TEST

START_TEST(a_cell_rides_on_the_rolling_ship)
{
    Level level = plain_site();
    level.task.ship = (Ship){{30, 0}, 1, 8, 5, 8};
    Crane crane = carrying_at(20, 10);
    hold(&crane, (Input){0}, 2, &level);
    const Vec2 goal = crane_goal(&crane, &level);
    ck_assert_double_eq_tol(goal.x, 30 - 10 * cos(5 * DEGREE), 1e-9);
    ck_assert_double_eq_tol(goal.y, 1 - 10 * sin(5 * DEGREE) + 2, 1e-9);
    ck_assert_int_eq(hold_until_event(&crane, creep_down, &level), CRANE_SEAT);
    level_destroy(&level);
}
END_TEST

START_TEST(a_box_that_stands_on_the_deck_is_lifted_by_it)
{
    Level level = plain_site();
    level.task.ship.heave = 1;
    Crane crane = carrying_at(30, 0.1);
    hold(&crane, (Input){0}, 2, &level);
    ck_assert_double_eq_tol(crane_load(&crane, &level).y - 2, 1, 1e-6);
    ck_assert_uint_eq(crane.strikes, 0);
    level_destroy(&level);
}
END_TEST

START_TEST(the_wind_waits_for_its_box_and_its_delay)
{
    Level level = plain_site();
    level.task.gust = 1;
    level.task.wind_delay = 3;
    Crane crane;
    crane_start(&crane, &level);
    hold(&crane, (Input){0}, 3, &level);
    ck_assert_double_eq(crane.wind, 0);
    hold(&crane, (Input){0}, 1, &level);
    ck_assert_double_ne(crane.wind, 0);
    level.task.calm_boxes = 1;
    crane_start(&crane, &level);
    hold(&crane, (Input){0}, 5, &level);
    ck_assert_double_eq(crane.wind, 0);
    level_destroy(&level);
}
END_TEST

static void compare_gusts(int seed)
{
    Level level = plain_site();
    level.task.gust = 2;
    Level other = level;
    level_tune(&level, "wind_seed", seed);
    level_tune(&other, "wind_seed", seed + 1);
    double product = 0;
    double square = 0;
    for (uint32_t tick = 0; tick < 1800 * TICK_HZ; tick += 31) {
        const double wind = wind_in_task(&level, tick);
        if (fabs(wind) > 2 || fabs(wind_in_task(&level, tick + 1) - wind) > 0.05)
            ck_abort_msg("the gust at tick %u is too strong or sudden", tick);
        product += wind * wind_in_task(&other, tick);
        square += wind * wind;
    }
    ck_assert_double_gt(square, 0.3 * 1800 * TICK_HZ / 31);
    ck_assert_double_lt(fabs(product / square), 0.2);
    level_destroy(&level);
}

START_TEST(the_gusts_of_neighbouring_seeds_are_unrelated_smooth_and_bounded)
{
    for (int seed = 0; seed < 8; seed++)
        compare_gusts(seed);
}
END_TEST

static bool is_within(Bounds area, Vec2 point)
{
    return bounds_cover(area, bounds_around(point, 0));
}

/* By corners alone, so that it shares nothing with the step's own test. */
static bool is_inside_something(const Crane *crane, const Level *level)
{
    const double grace = 1e-5;
    const ShipPose ship = crane_ship(crane, level);
    const Vec2 load = crane_load(crane, level);
    const double half = crane_width(crane, level) / 2 - grace;
    const Bounds area = {{load.x - half, load.y - crane_depth(crane, level) + grace},
                         {load.x + half, load.y + SPREADER_HEIGHT - grace}};
    const Vec2 corners[] = {area.min, area.max, {area.min.x, area.max.y}, {area.max.x, area.min.y}};
    bool inside = false;
    for (uint32_t i = 0; i < level->geometry.shape_count; i++) {
        const Shape *shape = &level->geometry.shapes[i];
        const bool aboard = shape->role == ROLE_ABOARD;
        if (shape->role == ROLE_KEEP_OUT)
            continue;
        for (uint32_t k = 0; k < shape->corner_count; k++) {
            const Vec2 corner = shape->corners[k].pos;
            inside |= is_within(area, aboard ? ship_point(&ship, corner) : corner);
        }
        for (int k = 0; k < 4; k++) {
            const Vec2 corner = aboard ? ship_rest_point(&ship, corners[k]) : corners[k];
            inside |= is_within(shape->bounds, corner) && shape_nearest(shape, corner).distance < 0;
        }
    }
    for (uint32_t box = 0; box < level->task.box_count; box++) {
        const BoxPlace *place = site_box_place(crane, level, box);
        for (int k = 0; place && k < 4; k++)
            inside |= is_within(box_bounds(place->base, level->task.boxes[box].size),
                                place->aboard ? ship_rest_point(&ship, corners[k]) : corners[k]);
    }
    return inside;
}

/* The bits of the seed also choose real gravity, the force drive and two seats. */
static void work_carelessly(int seed)
{
    Level level = wharf_create(KIT_CRANE, (uint64_t)seed);
    level_tune(&level, "gravity", seed & 1 ? 9.81 : 30);
    level_tune(&level, "force_drive", seed >> 1 & 1);
    level_tune(&level, "seats", 1 + (seed >> 2 & 1));
    Masher masher = masher_create((uint64_t)seed);
    RunState state;
    game_start(&state, &level);
    const Crane *crane = &state.crane;
    uint32_t strikes = 0;
    for (int tick = 0; tick < 300 * TICK_HZ; tick++) {
        const Input input = wharf_input(crane, &level, &masher);
        const Vec2 was = crane_load(crane, &level);
        game_step(&state, (RunInput){{input, input}}, &level);
        strikes += crane_event(crane) == CRANE_STRIKE;
        if (is_inside_something(crane, &level))
            ck_abort_msg("it is inside something at tick %d of seed %d", tick, seed);
        if (!(vec_distance(crane_load(crane, &level), was) < 1) || crane->swing.length < 2 - 1e-6 ||
            crane->swing.length > 22 + 1e-6)
            ck_abort_msg("it leaps, or leaves the rope's range, at tick %d of seed %d", tick, seed);
        if (crane->progress.finished)
            game_start(&state, &level);
    }
    ck_assert_uint_gt(strikes, 0);
    level_destroy(&level);
}

START_TEST(the_load_never_ends_a_tick_inside_a_solid)
{
    for (int seed = 0; seed < 16; seed++)
        work_carelessly(seed);
}
END_TEST

RUN_TESTS("crane task", a_wall_of_no_thickness_stops_the_load_at_its_side,
          an_overhang_stops_the_hoist_until_it_pays_out,
          a_box_can_be_stood_on_a_solid_gently_but_not_dropped,
          a_keep_out_zone_stops_nothing_and_each_entry_is_one_strike,
          a_box_latched_off_centre_is_not_put_inside_its_neighbour,
          a_rising_deck_seats_a_still_box_at_its_own_speed, a_cell_rides_on_the_rolling_ship,
          a_box_that_stands_on_the_deck_is_lifted_by_it, the_wind_waits_for_its_box_and_its_delay,
          the_gusts_of_neighbouring_seeds_are_unrelated_smooth_and_bounded,
          the_load_never_ends_a_tick_inside_a_solid)
