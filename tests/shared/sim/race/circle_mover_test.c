#include "shared/sim/game.h"
#include "shared/sim/trig.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Vec2 origin = {0, 0};
static const Input neutral = {0};

/* Slides along a row of tiles, pressed against it as hard as gravity would. */
static void check_row_is_smooth(double degrees, double tile, double tolerance)
{
    const Vec2 along = trig_direction_degrees(degrees);
    const Vec2 up = vec_left(along);
    Sketch *sketch = geometry_builder_create();
    for (int i = -4; i * tile < 110; i++)
        sketch_turned_box(sketch, ROLE_SOLID,
                          vec_along(vec_scale(up, -tile / 2), along, (i + 0.5) * tile),
                          (Vec2){tile, tile}, degrees);
    Level level = sketch_finish(sketch, KIT_CLASSIC, origin);
    for (int step = 0; step <= 40; step++) {
        const double speed = 0.25 * pow(800, step / 40.0); /* up to 200 */
        Vec2 pos = vec_scale(up, RACER_RADIUS);
        Vec2 vel = vec_scale(along, speed);
        for (int substep = 0; substep < SUBSTEP_HZ / 2; substep++) {
            ShapeCache nearby;
            shape_cache_gather(&nearby, &level.geometry, bounds_around(pos, 1));
            vel = vec_along(vel, up, -30 * SUBSTEP_SECONDS);
            mover_move(&(Mover){&pos, &vel, RACER_RADIUS, 0}, &nearby,
                       vec_along(pos, vel, SUBSTEP_SECONDS));
            ck_assert_double_eq_tol(vec_dot(pos, up), RACER_RADIUS, tolerance);
        }
        ck_assert_double_eq_tol(vec_dot(vel, along) / speed, 1, tolerance);
    }
    level_destroy(&level);
}

START_TEST(no_seam_in_a_floor_wall_or_ceiling_catches_at_any_speed)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        check_row_is_smooth(90 * quarter, 1, 1e-8);
        check_row_is_smooth(90 * quarter, 1.0 / 16, 1e-8); /* more than ShapeCache holds */
    }
}
END_TEST

START_TEST(no_seam_in_a_slope_catches_at_any_speed)
{
    /* Snapping to the grid leaves these tiles slightly uneven. */
    for (int degrees = 7; degrees < 360; degrees += 37)
        check_row_is_smooth(degrees, 1, 1e-3);
}
END_TEST

START_TEST(a_wall_of_no_thickness_stops_the_fastest_racer)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{5, -100}, {5, 100}});
    Level level = sketch_finish(sketch, KIT_CLASSIC, origin);
    level_tune(&level, "gravity", 0);
    level_tune(&level, "speed_cap", 200);
    for (int degrees = -75; degrees <= 75; degrees++) {
        const Vec2 vel = vec_scale(trig_direction_degrees(degrees), 200);
        Race race = race_launched(&level, vel);
        race_hold(&race, neutral, 8, &level);
        ck_assert_double_eq_tol(race.racers[0].body.pos.x, 5 - RACER_RADIUS, 1e-8);
        ASSERT_NEAR(race.racers[0].body.vel, ((Vec2){0, vel.y}), 1e-8);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(a_racer_comes_to_rest_in_a_wedge_and_can_jump_out)
{
    /* Each side's lean from the vertical. Beyond these, a side is ground that can be stood on. */
    for (int degrees = 5; degrees <= 35; degrees += 5) {
        const Vec2 side = vec_scale(trig_direction_degrees(90 - degrees), 40);
        Sketch *sketch = geometry_builder_create();
        sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){origin, side}, 2);
        sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){origin, {-side.x, side.y}}, 2);
        Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0.1, 20});
        Race race = race_launched(&level, (Vec2){0, -32});
        race_hold(&race, neutral, 5 * TICK_HZ, &level);
        const Vec2 seat = {0, RACER_RADIUS / sin(degrees * DEGREE)};
        ASSERT_NEAR(race.racers[0].body.pos, seat, 0.01);
        race_hold(&race, (Input){.buttons = BUTTON_JUMP}, 28, &level);
        ck_assert_double_gt(race.racers[0].body.pos.y, seat.y + 3);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_racer_backs_out_from_under_a_sloping_roof)
{
    Sketch *sketch = sketch_with_floor();
    sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){{0, 3}, {20, 0}, {20, 3}}, 3);
    Level level = sketch_finish(sketch, KIT_CLASSIC, (Vec2){0, RACER_RADIUS});
    Race race = race_launched(&level, (Vec2){32, 0});
    race_hold(&race, (Input){.move = AXIS_MAX}, 2 * TICK_HZ, &level);
    ck_assert_double_eq_tol(race.racers[0].body.pos.x, 20 - RACER_RADIUS / tan(atan(3.0 / 20) / 2),
                            0.01);
    race_hold(&race, (Input){.move = -AXIS_MAX}, TICK_HZ, &level);
    ck_assert_double_eq_tol(race.racers[0].body.vel.x, -12, 1e-9);
    level_destroy(&level);
}
END_TEST

static Level slope(double degrees)
{
    const Vec2 up = vec_left(trig_direction_degrees(degrees));
    Sketch *sketch = geometry_builder_create();
    sketch_turned_box(sketch, ROLE_SOLID, vec_scale(up, -1 - RACER_RADIUS), (Vec2){200, 2},
                      degrees);
    return sketch_finish(sketch, KIT_CLASSIC, origin);
}

START_TEST(a_gentle_slope_can_be_stood_on_and_run_along)
{
    for (int degrees = -45; degrees <= 45; degrees += 15) {
        Level level = slope(degrees);
        Race race = race_launched(&level, origin);
        race_hold(&race, neutral, 10 * TICK_HZ, &level);
        ASSERT_NEAR(race.racers[0].body.pos, origin, 0.001);
        race_hold(&race, (Input){.move = AXIS_MAX}, TICK_HZ, &level);
        ck_assert(racer_is_grounded(&race.racers[0]));
        ck_assert_double_ge(vec_dot(race.racers[0].body.vel, trig_direction_degrees(degrees)),
                            12 - 0.001);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_steep_slope_is_a_frictionless_slide)
{
    Level level = slope(60);
    Race race = race_launched(&level, origin);
    race_hold(&race, neutral, TICK_HZ, &level);
    ck_assert(!racer_is_grounded(&race.racers[0]));
    ASSERT_NEAR(race.racers[0].body.vel, vec_scale(trig_direction_degrees(60), -30 * sin(PI / 3)),
                0.001);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("circle_mover", no_seam_in_a_floor_wall_or_ceiling_catches_at_any_speed,
          no_seam_in_a_slope_catches_at_any_speed, a_wall_of_no_thickness_stops_the_fastest_racer,
          a_racer_comes_to_rest_in_a_wedge_and_can_jump_out,
          a_racer_backs_out_from_under_a_sloping_roof, a_gentle_slope_can_be_stood_on_and_run_along,
          a_steep_slope_is_a_frictionless_slide)
