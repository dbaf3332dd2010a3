#include "shared/base/memory.h"
#include "shared/bot/solver.h"
#include "shared/sim/race/carrying.h"
#include "shared/sim/race/rope_wrap.h"
#include "tests/support/masher.h"
#include "tests/support/playroom.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Input idle, hang = {.buttons = BUTTON_GRAPPLE}, jump = {.buttons = BUTTON_JUMP};
static const Bounds deck = {{-3, 4}, {3, 5}};
static const Vec2 on_deck = {0, 5.5};

static Level level;
static Race race;
static Racer *const racer = &race.racers[0];

/* At one velocity, for the first 20 s. */
static PartMotion steady(Vec2 vel)
{
    return (PartMotion){{{0, 0}, vec_scale(vel, 20)}, 2, .loops = true, .period = 40};
}

static void build(Sketch *sketch, Kit kit, Vec2 start, Role role, Bounds box, PartMotion motion)
{
    level = sketch_finish(sketch, kit, start);
    level_animate(&level, &(MovingSketch){role, box, motion, false}, 1);
    race_start(&race, &level);
}

static void hold(Input input, double seconds)
{
    race_hold(&race, input, ticks_in(seconds), &level);
}

START_TEST(a_path_is_run_there_and_back_with_eased_ends)
{
    build(sketch_with_floor(), KIT_CLASSIC, on_deck, ROLE_SOLID, deck,
          (PartMotion){{{1, 1}, {4, 1}, {4, 6}}, 3, .period = 4, .phase = 0.25});
    const Vec2 expected[] = {{3, 1}, {3, 5}, {3, 1}, {0, 0}, {3, 1}};
    for (int second = 0; second <= 4; second++)
        ASSERT_NEAR(moving_part_placement(level.moving.items, second * TICK_HZ).pivot,
                    expected[second], 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_platform_carries_a_racer_and_a_rock_and_a_jump_keeps_its_speed)
{
    const Vec2 vel = {5, 2};
    build(sketch_with_floor(), KIT_CLASSIC, on_deck, ROLE_SLICK, deck, steady(vel));
    level_furnish(&level, &(PropDraft){PROP_ROCK, {2.4, 5.5}, .radius = 0.5}, 1, NULL, 0);
    race_start(&race, &level);
    hold(idle, 2);
    const Vec2 stood = racer->body.pos, lay = race.props.bodies[0].pos;
    hold(idle, 3);
    ASSERT_NEAR(racer->body.pos, vec_along(stood, vel, 3), 1e-6);
    ASSERT_NEAR(race.props.bodies[0].pos, vec_along(lay, vel, 3), 1e-6);
    race_hold(&race, jump, 1, &level);
    const double rise = level.tuning.jump_speed - level.tuning.grappler.gravity * TICK_SECONDS;
    ASSERT_NEAR(racer->body.vel, ((Vec2){vel.x, vel.y + rise}), 1e-6);
    race_hold(&race, idle, 2 * TICK_HZ - 1, &level);
    ASSERT_NEAR(racer->body.pos, vec_along(stood, vel, 5), 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_swing_from_a_steady_anchor_is_the_swing_from_a_fixed_one)
{
    const Vec2 anchor = {6, 30}, start = {0, 24}, vel = {4, 1};
    Sketch *sketch = sketch_with_floor();
    sketch_anchor(sketch, anchor);
    Level still = sketch_finish(sketch, KIT_CLASSIC, start);
    Race fixed = race_launched(&still, (Vec2){0, 0});
    race_hold(&fixed, hang, 3 * TICK_HZ, &still);

    build(sketch_with_floor(), KIT_CLASSIC, start, ROLE_ANCHOR, (Bounds){anchor, anchor},
          steady(vel));
    racer->body.vel = vel;
    hold(hang, 3);
    ASSERT_NEAR(racer->body.anchor, vec_along(anchor, vel, 3), 1e-6);
    ASSERT_NEAR(racer->body.pos, vec_along(fixed.racers[0].body.pos, vel, 3), 1e-6);
    ASSERT_NEAR(racer->body.vel, vec_add(fixed.racers[0].body.vel, vel), 1e-6);
    level_destroy(&still);
    level_destroy(&level);
}
END_TEST

START_TEST(a_hook_turns_with_its_solid_also_between_ticks)
{
    build(sketch_with_floor(), KIT_TONGUE, (Vec2){2, 14}, ROLE_SOLID, (Bounds){{-3, 19}, {3, 21}},
          (PartMotion){.spin = 45, .pivot = {0, 20}});
    level_tune(&level, "aim_fan", 0);
    Input input = hang;
    input_aim_at(&input, 90);
    hold(input, 2);
    ASSERT_NEAR(racer->body.anchor, ((Vec2){1, 22}), 1e-6);
    Race next = race;
    race_hold(&next, input, 1, &level);
    carrying_blend(&race, &next, 0.5, &level);
    const double turn = 45 * DEGREE * TICK_SECONDS / 2;
    ASSERT_NEAR(racer->body.anchor,
                vec_add((Vec2){0, 20}, vec_rotate((Vec2){1, 2}, (Vec2){cos(turn), sin(turn)})),
                1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_rope_pays_out_and_lets_go_before_it_drags_a_racer_through_a_wall)
{
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{3, 0}, {3, 40}});
    build(sketch, KIT_CLASSIC, (Vec2){0, 0.5}, ROLE_ANCHOR, (Bounds){{2, 2}, {2, 2}},
          steady((Vec2){6, 0}));
    hold(hang, 1.5);
    ck_assert(racer->body.attached);
    hold(hang, 2);
    ck_assert(!racer->body.attached);
    ck_assert_double_le(racer->body.pos.x, 2.5 + 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(an_anchor_that_passes_a_corner_hoists_a_racer_as_over_a_pulley)
{
    Sketch *sketch = sketch_with_floor();
    sketch_polygon(sketch, ROLE_SOLID, (Vec2[]){{0.01, 20}, {9, 17}, {9, 19}}, 3);
    build(sketch, KIT_CLASSIC, (Vec2){0, 12}, ROLE_ANCHOR, (Bounds){{0, 23}, {0, 23}},
          steady((Vec2){2, 0}));
    level_tune(&level, "wrap", 1);
    hold(hang, 2);
    ck_assert_int_eq(racer->rope.wrap_count, 1);
    /* Of 11 m of rope, 5 now lie between the corner and the anchor. */
    ASSERT_NEAR(racer->body.pos, ((Vec2){0, 14}), 0.05);
    level_destroy(&level);
}
END_TEST

START_TEST(a_racer_clings_to_a_wall_that_draws_away)
{
    build(sketch_with_floor(), KIT_TENDRIL, (Vec2){-0.5, 30}, ROLE_SOLID, (Bounds){{0, 5}, {1, 50}},
          (PartMotion){{{0, 0}, {10, 0}}, 2, .period = 4});
    hold((Input){.buttons = BUTTON_CLIMB}, 1);
    ck_assert_int_eq(racer->grip.side, 1);
    ck_assert_double_eq_tol(racer->body.pos.x, 4.5, 0.01);
    ck_assert_double_gt(racer->body.pos.y, 30);
    level_destroy(&level);
}
END_TEST

START_TEST(a_ram_pushes_a_racer_and_crushes_it_only_at_the_wall)
{
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{10, 0}, {10, 9}});
    build(sketch, KIT_CLASSIC, (Vec2){0, 0.5}, ROLE_SLICK, (Bounds){{-3, 0}, {-1, 3}},
          steady((Vec2){5, 0}));
    hold(idle, 2);
    ck_assert_uint_eq(race.respawns, 0);
    ck_assert_double_eq_tol(racer->body.pos.x, 9.5, 1e-6);
    hold(idle, 0.1);
    ck_assert_uint_eq(race.respawns, 1);
    level_destroy(&level);
}
END_TEST

START_TEST(a_hazard_hurts_when_it_arrives)
{
    build(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 0.5}, ROLE_HAZARD,
          (Bounds){{10.5, 0}, {10.6, 3}}, steady((Vec2){-10, 0}));
    race_hold(&race, idle, TICK_HZ - 1, &level);
    ck_assert_uint_eq(race.respawns, 0);
    race_hold(&race, idle, 2, &level);
    ck_assert_uint_gt(race.respawns, 0);
    level_destroy(&level);
}
END_TEST

START_TEST(a_driven_part_moves_only_while_its_plate_is_pressed)
{
    level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 0.5});
    level_equip(&level,
                &(DeviceSketch){.kind = DEVICE_PLATE, .channel = "", .box = {{8, 0}, {10, 0.2}}},
                1);
    level_animate(&level, &(MovingSketch){ROLE_SOLID, deck, steady((Vec2){1, 0}), true}, 1);
    race_start(&race, &level);
    hold(idle, 1);
    racer->body.pos.x = 9;
    hold(idle, 2);
    racer->body.pos.x = 0;
    hold(idle, 1);
    ck_assert_double_eq(race.clocks.ticks[1], 2 * TICK_HZ);
    race_hold(&race, (Input){.buttons = BUTTON_RESPAWN}, 1, &level);
    ck_assert_double_eq(race.clocks.ticks[1], 0);
    ck_assert_double_eq(race.clocks.ticks[0], race.progress.ticks);
    level_destroy(&level);
}
END_TEST

/* The room's walls are lines, so a body that was forced through one would stay outside. */
static bool is_in_room(Vec2 pos, double radius)
{
    return bounds_cover((Bounds){{0, 0}, {20, 14}}, bounds_around(pos, radius - 0.011)) &&
           geometry_is_clear(&level.geometry, ROLES_BLOCKING, pos, radius - 0.011);
}

static bool is_hook_in_its_part(const Racer *each, const Geometry *posed)
{
    const Vec2 hook = racer_hook_point(each);
    uint32_t cursor = 0;
    for (const Shape *shape;
         (shape = geometry_next(posed, ROLES_ALL, bounds_around(hook, 1e-6), &cursor));)
        if (shape->move && shape->move->part + 1 == each->rope.part &&
            fabs(shape_nearest(shape, hook).distance) < 1e-6)
            return true;
    return false;
}

static bool is_sound(const Racer *each, const Geometry *posed)
{
    const Grappler *body = &each->body;
    const bool rigid = body->attached && each->rope.held == NO_BODY && !level.tuning.rope_stiffness;
    return is_in_room(body->pos, RACER_RADIUS) &&
           (each->down || geometry_is_clear(posed, ROLES_BLOCKING, body->pos, 0.29)) &&
           (each->rope.part == 0 || is_hook_in_its_part(each, posed)) &&
           (!rigid || vec_distance(body->pos, body->anchor) < body->rope_length + 0.13);
}

START_TEST(under_random_play_no_body_leaves_the_room_and_hooks_stay_in_their_parts)
{
    const Kit kits[] = {KIT_CLASSIC, KIT_TENDRIL, KIT_TONGUE};
    for (uint64_t seed = 0; seed < 6; seed++) {
        level = (seed < 3 ? playroom_with_moving_parts
                          : playroom_with_moving_parts_for_two)(kits[seed % 3], seed);
        Masher mashers[] = {masher_create(seed), masher_create(seed + 100)};
        race_start(&race, &level);
        int towed = 0;
        for (int tick = 0; tick < 90 * TICK_HZ; tick++) {
            RunInput input = {0};
            for (int seat = 0; seat < level_seats(&level); seat++)
                input.seats[seat] = masher_next(&mashers[seat]);
            race_step(&race, input, &level);
            PosedLevel posed;
            PosedParts parts;
            const Level *now = carrying_pose(
                &parts, &posed, &race, devices_pose(&posed, &race.devices, &level), UINT64_MAX);
            bool sound = true;
            for (int seat = 0; seat < level_seats(&level); seat++)
                sound &= is_sound(&race.racers[seat], &now->geometry);
            for (int i = 0; i < level.layout.prop_count; i++)
                sound &= is_in_room(race.props.bodies[i].pos, level.layout.props[i].radius);
            if (!sound)
                ck_abort_msg("seed %d, tick %d", (int)seed, tick);
            towed += racer->rope.part != 0;
        }
        ck_assert_int_gt(towed, 50);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(the_solver_waits_for_a_ferry)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SLICK, (Bounds){{-4, -1}, {4, 0}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{44, 0}, {45, 3}});
    build(sketch, KIT_CLASSIC, (Vec2){0, 0.5}, ROLE_SLICK, (Bounds){{4, -1}, {8, 0}},
          (PartMotion){{{0, 0}, {36, 0}}, 2, .period = 10, .phase = 0.5});
    Route route = solver_solve(&level, NULL, NULL);
    ck_assert(route.progress.finished);
    /* The ferry starts at the far end, so it is back there after one period. */
    ck_assert_double_lt(route.progress.time_ms / 1000.0, 10);
    input_track_destroy(&route.track);
    level_destroy(&level);
}
END_TEST

RUN_TESTS("carrying", a_path_is_run_there_and_back_with_eased_ends,
          a_platform_carries_a_racer_and_a_rock_and_a_jump_keeps_its_speed,
          a_swing_from_a_steady_anchor_is_the_swing_from_a_fixed_one,
          a_hook_turns_with_its_solid_also_between_ticks,
          a_rope_pays_out_and_lets_go_before_it_drags_a_racer_through_a_wall,
          an_anchor_that_passes_a_corner_hoists_a_racer_as_over_a_pulley,
          a_racer_clings_to_a_wall_that_draws_away,
          a_ram_pushes_a_racer_and_crushes_it_only_at_the_wall, a_hazard_hurts_when_it_arrives,
          a_driven_part_moves_only_while_its_plate_is_pressed,
          under_random_play_no_body_leaves_the_room_and_hooks_stay_in_their_parts,
          the_solver_waits_for_a_ferry)
