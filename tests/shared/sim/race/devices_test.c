#include "shared/base/memory.h"
#include "shared/bot/pruned_level.h"
#include "shared/bot/solver.h"
#include "shared/sim/race/device_step.h"
#include "shared/sim/race/hook.h"
#include "shared/sim/race/rope_wrap.h"
#include "tests/support/masher.h"
#include "tests/support/playroom.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

enum { PLATE, DOOR };

static const Input idle, right = {.move = AXIS_MAX}, hang = {.buttons = BUTTON_GRAPPLE};
static const Bounds doorway = {{5, 0}, {6, 20}};
static const Vec2 on_plate = {-9, 0.5}, off_plate = {0, 0.5};

static Level level;
static Race race;
static Racer *const racer = &race.racers[0];

/* With a plate from x = -10 to -8. */
static void build(Sketch *sketch, Bounds door, double weight, double hold, bool inverted)
{
    const DeviceSketch devices[] = {
        {DEVICE_PLATE, "a", {{-10, 0}, {-8, 0.2}}, {[PARAMETER_WEIGHT] = weight}},
        {DEVICE_DOOR, "a", door, {[PARAMETER_HOLD] = hold, [PARAMETER_INVERTED] = inverted}}};
    level = sketch_finish(sketch, KIT_CLASSIC, off_plate);
    level_equip(&level, devices, COUNT_OF(devices));
    race_start(&race, &level);
}

static void add_partner(double team_rope)
{
    level_tune(&level, "seats", 2);
    level_tune(&level, "team_rope", team_rope);
    race_start(&race, &level);
}

static void step_at(int seat, Vec2 pos)
{
    race.racers[seat].body = grappler_create(pos);
    race_hold(&race, idle, 1, &level);
}

static bool is_shut(void)
{
    return device_is_active(&race.devices, DOOR);
}

START_TEST(a_door_stops_a_racer_until_a_partner_stands_on_its_plate)
{
    build(sketch_with_floor(), doorway, 0, 0, false);
    add_partner(0);
    race.racers[1].body.pos.x = -3;
    race_hold(&race, right, 2 * TICK_HZ, &level);
    ck_assert_double_eq_tol(racer->body.pos.x, 4.5, 1e-6);
    step_at(1, on_plate);
    race_hold(&race, right, TICK_HZ, &level);
    ck_assert_double_gt(racer->body.pos.x, 7);
    step_at(1, off_plate);
    ck_assert(is_shut());
    level_destroy(&level);
}
END_TEST

START_TEST(a_hold_lasts_its_seconds_and_a_respawn_ends_it)
{
    build(sketch_with_floor(), doorway, 0, 2, false);
    step_at(0, on_plate);
    step_at(0, off_plate);
    race_hold(&race, idle, 2 * TICK_HZ - 1, &level);
    ck_assert(!is_shut());
    race_hold(&race, idle, 1, &level);
    ck_assert(is_shut());
    step_at(0, on_plate);
    race_hold(&race, (Input){.buttons = BUTTON_RESPAWN}, 1, &level);
    ck_assert(is_shut());
    level_destroy(&level);
}
END_TEST

START_TEST(a_door_waits_for_a_body_to_leave_it)
{
    build(sketch_with_floor(), doorway, 0, 0, false);
    step_at(0, on_plate);
    step_at(0, (Vec2){4.7, 0.5});
    race_hold(&race, idle, TICK_HZ, &level);
    ck_assert(!is_shut());
    ck_assert_double_eq(racer->body.pos.x, 4.7);
    step_at(0, (Vec2){4.5, 0.5});
    ck_assert(is_shut());
    level_destroy(&level);
}
END_TEST

START_TEST(a_heavy_plate_takes_a_pile_or_a_rock_even_out_of_the_solvers_reach)
{
    build(sketch_with_floor(), doorway, 2, 0, false);
    add_partner(0);
    step_at(0, on_plate);
    ck_assert(is_shut());
    step_at(1, (Vec2){on_plate.x, 1.5});
    ck_assert(!is_shut());

    level_tune(&level, "seats", 1);
    level_furnish(&level, &(PropDraft){PROP_ROCK, .pos = {-9, 3}}, 1, NULL, 0);
    race_start(&race, &level);
    ck_assert(is_shut());
    race_hold(&race, idle, 3 * TICK_HZ, &level);
    step_at(0, (Vec2){90, 0.5});
    const Level pruned = pruned_level(&race, &level, 0.1);
    race_hold(&race, idle, 1, &pruned);
    ck_assert(!is_shut());
    level_destroy(&level);
}
END_TEST

START_TEST(a_sleeping_rock_drops_when_its_trapdoor_opens)
{
    build(sketch_with_floor(), (Bounds){{20, 5}, {30, 6}}, 0, 0, false);
    level_furnish(&level, &(PropDraft){PROP_ROCK, {25, 7}, .radius = 1}, 1, NULL, 0);
    race_start(&race, &level);
    race_hold(&race, idle, 2 * TICK_HZ + 5, &level);
    ck_assert_uint_eq(race.props.resting, 1);
    ck_assert_double_eq_tol(race.props.bodies[0].pos.y, 7, 1e-6);
    step_at(0, on_plate);
    race_hold(&race, idle, 10, &level);
    ck_assert_double_lt(race.props.bodies[0].pos.y, 6.9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_bridge_bears_a_racer_only_while_its_plate_is_pressed)
{
    build(sketch_with_floor(), (Bounds){{20, 5}, {30, 6}}, 0, 0, true);
    add_partner(0);
    step_at(1, on_plate);
    step_at(0, (Vec2){25, 7});
    race_hold(&race, idle, TICK_HZ, &level);
    ck_assert_double_eq_tol(racer->body.pos.y, 6.5, 1e-6);
    step_at(1, off_plate);
    race_hold(&race, idle, 2 * TICK_HZ, &level);
    ck_assert_double_eq_tol(racer->body.pos.y, 0.5, 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_shut_door_hides_an_anchor_and_takes_no_hook)
{
    Sketch *sketch = sketch_with_floor();
    sketch_anchor(sketch, (Vec2){7, 4});
    build(sketch, doorway, 0, 1, false);
    ck_assert(!hook_target(&race, 0, idle, &level).found);
    level_tune(&level, "hook_solids", 1);
    ck_assert(!hook_target(&race, 0, (Input){.buttons = BUTTON_AIM}, &level).found);
    level_tune(&level, "hook_solids", 0);
    step_at(0, on_plate);
    step_at(0, off_plate);
    ASSERT_NEAR(hook_target(&race, 0, idle, &level).point, ((Vec2){7, 4}), 0);
    level_destroy(&level);
}
END_TEST

/* The rope runs from (0, 20) round the door's corner at (4, 16), with a peg inside that bend. */
START_TEST(a_hooks_rope_leaves_a_door_that_opens_and_catches_on_what_lay_behind)
{
    const Vec2 hook = {0, 20}, corner = {4, 16}, peg = {3, 15}, pos = {4, 10};
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{2, 14.5}, peg});
    build(sketch, (Bounds){{3.5, 15.5}, corner}, 0, 0, false);
    add_partner(0);
    level_tune(&level, "wrap", 1);
    racer->body = (Grappler){.pos = pos, .anchor = corner, .rope_length = 6, .attached = true};
    racer->rope.wraps[racer->rope.wrap_count++] = (Wrap){hook, true};
    race.racers[1].body.pos = on_plate;
    race_hold(&race, hang, 1, &level);
    ck_assert_int_eq(racer->rope.wrap_count, 1);
    ASSERT_NEAR(racer->rope.wraps[0].pivot, hook, 0);
    ASSERT_NEAR(racer->body.anchor, peg, 0);
    ck_assert_double_eq_tol(racer->body.rope_length + rope_wrap_length(racer), 6 + sqrt(32), 1e-6);
    level_destroy(&level);
}
END_TEST

static bool is_a_corner(Vec2 point, const Geometry *geometry)
{
    uint32_t cursor = 0;
    for (const Shape *shape;
         (shape = geometry_next(geometry, ROLES_BLOCKING, bounds_around(point, 0.1), &cursor));)
        for (uint32_t i = 0; i < shape->corner_count; i++)
            if (vec_distance(shape->corners[i].pos, point) == 0)
                return true;
    return false;
}

/* Returns how many bends are on doors. */
static int check_ropes(const Geometry *posed)
{
    Vec2 bends[2 * SEATS_MAX * WRAPS_MAX];
    int count = 0, on_doors = 0;
    for (int seat = 0; seat < level_seats(&level); seat++) {
        const Racer *each = &race.racers[seat];
        for (int i = 1; i <= each->rope.wrap_count; i++)
            bends[count++] =
                i < each->rope.wrap_count ? each->rope.wraps[i].pivot : each->body.anchor;
        for (int i = 0; seat > 0 && i < race.team_ropes[seat - 1].wrap_count; i++)
            bends[count++] = race.team_ropes[seat - 1].wraps[i].pivot;
    }
    for (int i = 0; i < count; i++) {
        ck_assert(is_a_corner(bends[i], posed));
        on_doors += !is_a_corner(bends[i], &level.geometry);
    }
    return on_doors;
}

START_TEST(under_random_play_no_body_is_in_a_door_and_no_rope_bends_round_thin_air)
{
    level = playroom_with_doors(KIT_TONGUE, 1);
    Masher mashers[] = {masher_create(1), masher_create(2), masher_create(3)};
    race_start(&race, &level);
    int bends_on_doors = 0;
    for (int tick = 0; tick < 150 * TICK_HZ; tick++) {
        RunInput input = {0};
        for (int seat = 0; seat < 3; seat++)
            input.seats[seat] = masher_next(&mashers[seat]);
        race_step(&race, input, &level);
        PosedLevel posed;
        const Geometry *geometry = &devices_pose(&posed, &race.devices, &level)->geometry;
        bool clear = true;
        for (int seat = 0; seat < 3; seat++)
            clear &= geometry_is_clear(geometry, ROLES_BLOCKING, race.racers[seat].body.pos,
                                       0.98 * RACER_RADIUS);
        for (int i = 0; i < level.layout.prop_count; i++)
            clear &= geometry_is_clear(geometry, ROLES_BLOCKING, race.props.bodies[i].pos,
                                       level.layout.props[i].radius - 0.011);
        ck_assert_msg(clear, "tick %d", tick);
        bends_on_doors += check_ropes(geometry);
    }
    ck_assert_int_gt(bends_on_doors, 100);
    level_destroy(&level);
}
END_TEST

START_TEST(the_solver_goes_back_for_a_plate)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-12, -1}, {12, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-12, 3}, {12, 4}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{11, 0}, {12, 3}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{9, 0}, {10, 3}});
    build(sketch, (Bounds){{5, 0}, {6, 3}}, 0, 2, false);
    Route route = solver_solve(&level, NULL, NULL);
    ck_assert(route.progress.finished);
    /* It is 7.5 m to the plate, and 16 m from there. */
    ck_assert_double_lt(route.progress.time_ms / 1000.0, 23.5 / level.tuning.run_speed + 1.5);
    input_track_destroy(&route.track);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("devices", a_door_stops_a_racer_until_a_partner_stands_on_its_plate,
          a_hold_lasts_its_seconds_and_a_respawn_ends_it, a_door_waits_for_a_body_to_leave_it,
          a_heavy_plate_takes_a_pile_or_a_rock_even_out_of_the_solvers_reach,
          a_sleeping_rock_drops_when_its_trapdoor_opens,
          a_bridge_bears_a_racer_only_while_its_plate_is_pressed,
          a_shut_door_hides_an_anchor_and_takes_no_hook,
          a_hooks_rope_leaves_a_door_that_opens_and_catches_on_what_lay_behind,
          under_random_play_no_body_is_in_a_door_and_no_rope_bends_round_thin_air,
          the_solver_goes_back_for_a_plate)
