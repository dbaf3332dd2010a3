#include "shared/base/memory.h"
#include "shared/bot/distance_field.h"
#include "shared/bot/solver.h"
#include "shared/sim/game.h"
#include "shared/sim/race/device_step.h"
#include "tests/support/masher.h"
#include "tests/support/playroom.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

#define EQUIP(sketch, kit, ...)                       \
    build(sketch, kit, (DeviceSketch[]){__VA_ARGS__}, \
          sizeof((DeviceSketch[]){__VA_ARGS__}) / sizeof(DeviceSketch))

static const Input idle, right = {.move = AXIS_MAX}, hang = {.buttons = BUTTON_GRAPPLE},
                         respawn = {.buttons = BUTTON_RESPAWN};

static Level level;
static Race race;
static Racer *const racer = &race.racers[0];

static void build(Sketch *sketch, Kit kit, const DeviceSketch *devices, size_t count)
{
    level = sketch_finish(sketch, kit, (Vec2){0, 0.5});
    level_equip(&level, devices, count);
    race_start(&race, &level);
}

static void add_prop(PropKind kind, Vec2 pos, const TieDraft *tie)
{
    level_furnish(&level, &(PropDraft){kind, .pos = pos}, 1, tie, tie != NULL);
    race_start(&race, &level);
}

static void throw_from(Vec2 pos, Vec2 vel)
{
    racer->body = (Grappler){.pos = pos, .vel = vel};
}

static bool is_active(int index)
{
    return device_is_active(&race.devices, index);
}

static double highest_within(const Vec2 *pos, int ticks)
{
    double highest = pos->y;
    for (int tick = 0; tick < ticks; tick++) {
        race_hold(&race, idle, 1, &level);
        highest = max_real(highest, pos->y);
    }
    return highest;
}

START_TEST(a_crumble_bears_a_racer_for_its_delay_and_returns_after_its_hold)
{
    EQUIP(sketch_with_floor(), KIT_CLASSIC,
          {DEVICE_CRUMBLE, "", {{4, 4}, {8, 5}}, {[PARAMETER_DELAY] = 0.5, [PARAMETER_HOLD] = 2}});
    race_hold(&race, idle, TICK_HZ, &level);
    throw_from((Vec2){6, 5.5}, (Vec2){0, 0});
    race_hold(&race, idle, TICK_HZ / 2, &level);
    ck_assert(is_active(0));
    ck_assert_double_eq_tol(racer->body.pos.y, 5.5, 1e-6);
    race_hold(&race, idle, 2 * TICK_HZ, &level);
    ck_assert(!is_active(0));
    ck_assert_double_eq_tol(racer->body.pos.y, 0.5, 1e-6);
    race_hold(&race, idle, 1, &level);
    ck_assert(is_active(0));
    level_destroy(&level);
}
END_TEST

START_TEST(a_hooked_crumble_drops_the_hook_and_its_tie_until_a_respawn)
{
    EQUIP(sketch_with_floor(), KIT_TENDRIL,
          {DEVICE_CRUMBLE, "", {{-20, 8}, {20, 9}}, {[PARAMETER_DELAY] = 0.5}});
    Props *props = &race.props;
    add_prop(PROP_ROCK, (Vec2){-15, 5}, NULL);
    props->ties[props->tie_count++] = (Tie){0, NO_PROP, -15, 8, 3.1F};
    race_hold(&race, hang, TICK_HZ / 2, &level);
    ck_assert(racer->body.attached && props->bodies[0].pos.y > 4.8);
    race_hold(&race, hang, 3 * TICK_HZ, &level);
    ck_assert(!is_active(0) && !racer->body.attached);
    ck_assert_double_lt(props->bodies[0].pos.y, 1.5);
    race_hold(&race, respawn, 1, &level);
    ck_assert(is_active(0));
    level_destroy(&level);
}
END_TEST

START_TEST(a_rock_breaks_a_crumble_by_falling_on_it_but_not_by_lying_there)
{
    EQUIP(sketch_with_floor(), KIT_CLASSIC, {DEVICE_CRUMBLE, "", {{4, 4}, {8, 5}}, {0}});
    add_prop(PROP_ROCK, (Vec2){6, 9}, NULL);
    const double lying = 5 + level.layout.props[0].radius;
    race.props.bodies[0].pos.y = lying;
    race_hold(&race, idle, TICK_HZ, &level);
    ck_assert(is_active(0));
    race_start(&race, &level);
    race_hold(&race, idle, TICK_HZ, &level);
    ck_assert(!is_active(0));
    level_destroy(&level);
}
END_TEST

START_TEST(a_spring_throws_racers_and_rocks_as_high_as_its_speed_says)
{
    EQUIP(sketch_with_floor(), KIT_CLASSIC,
          {DEVICE_SPRING,
           "",
           {{-1, 0}, {9, 0.1}},
           {[PARAMETER_SPEED] = 24, [PARAMETER_DIRECTION] = 90}});
    /* It still pushes in the tick in which a body leaves it. */
    const double rise = 24.0 * 24 / (2 * 30) + 24 * TICK_SECONDS;
    ck_assert_double_eq_tol(highest_within(&racer->body.pos, TICK_HZ), 0.5 + rise, 0.2);
    add_prop(PROP_ROCK, (Vec2){6, 2}, NULL);
    ck_assert_double_eq_tol(highest_within(&race.props.bodies[0].pos, 2 * TICK_HZ),
                            level.layout.props[0].radius + rise, 0.6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_thin_booster_catches_the_fastest_racer_and_slows_nobody)
{
    EQUIP(sketch_with_floor(), KIT_CLASSIC,
          {DEVICE_BOOSTER,
           "",
           {{5, 10}, {5, 30}},
           {[PARAMETER_SPEED] = 190, [PARAMETER_DIRECTION] = 360}});
    level_tune(&level, "speed_cap", 200);
    for (int speed = 175; speed < 200; speed += 20) {
        throw_from((Vec2){3.5, 20}, (Vec2){speed, 0});
        race_hold(&race, idle, 1, &level);
        ck_assert_double_eq_tol(racer->body.vel.x, max_real(speed, 190), 1e-9);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(wind_accelerates_racers_and_props_alike)
{
    EQUIP(sketch_with_floor(), KIT_CLASSIC,
          {DEVICE_WIND,
           "",
           {{-2, 0}, {9, 40}},
           {[PARAMETER_STRENGTH] = 40, [PARAMETER_DIRECTION] = 90}});
    add_prop(PROP_ROCK, (Vec2){6, 2}, NULL);
    race_hold(&race, idle, TICK_HZ, &level);
    ck_assert_double_eq_tol(racer->body.vel.y, 40 - 30, 1e-6);
    ck_assert_double_eq_tol(race.props.bodies[0].vel.y, 40 - 30, 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_zone_tunes_only_those_who_are_in_it)
{
    EQUIP(sketch_with_floor(), KIT_CLASSIC, {DEVICE_ZONE, "", {{4, 0}, {12, 50}}, {0}});
    level_tune_zone(&level, "gravity", 6);
    level_tune(&level, "seats", 2);
    level_tune(&level, "team_rope", 0);
    add_prop(PROP_ROCK, (Vec2){10, 40}, NULL);
    throw_from((Vec2){6, 40}, (Vec2){0, 0});
    race.racers[1].body.pos = (Vec2){0, 40};
    race_hold(&race, idle, TICK_HZ, &level);
    ck_assert_double_eq_tol(racer->body.vel.y, -6, 1e-6);
    ck_assert_double_eq_tol(race.props.bodies[0].vel.y, -6, 1e-6);
    ck_assert_double_eq_tol(race.racers[1].body.vel.y, -30, 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(a_switch_opens_its_door_for_its_hold_or_even_past_a_respawn)
{
    for (int hold = 0; hold <= 1; hold++) {
        Sketch *sketch = sketch_with_floor();
        sketch_anchor(sketch, (Vec2){0, 6});
        EQUIP(sketch, KIT_CLASSIC, {DEVICE_DOOR, "a", {{5, 0}, {6, 9}}, {0}},
              {DEVICE_SWITCH, "a", {{-1, 5}, {1, 7}}, {[PARAMETER_HOLD] = hold}});
        ck_assert(is_active(0));
        race_hold(&race, hang, 1, &level);
        race_hold(&race, idle, TICK_HZ, &level);
        ck_assert(!is_active(0));
        race_hold(&race, idle, 1, &level);
        ck_assert_int_eq(is_active(0), hold);
        race_hold(&race, respawn, 1, &level);
        ck_assert_int_eq(is_active(0), hold);
        level_destroy(&level);
    }
}
END_TEST

/* The first stands on the floor at x = 5, and the second has its middle at (-20, 30). */
static void build_portals(double entry_direction, double exit_direction)
{
    Sketch *sketch = sketch_with_floor();
    sketch_anchor(sketch, (Vec2){3, 8});
    EQUIP(sketch, KIT_CLASSIC,
          {DEVICE_PORTAL, "a", {{5, 0}, {6, 4}}, {[PARAMETER_DIRECTION] = entry_direction}},
          {DEVICE_PORTAL, "a", {{-21, 29}, {-19, 31}}, {[PARAMETER_DIRECTION] = exit_direction}});
}

START_TEST(a_portal_keeps_speed_and_turns_it_by_the_directions)
{
    static const struct {
        double entry, exit;
        Vec2 vel;
    } cases[] = {{0, 0, {12, 5}}, {180, 90, {-5, 12}}, {180, 360, {12, 5}}, {0, 270, {0, -13}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build_portals(cases[i].entry, cases[i].exit);
        level_tune(&level, "gravity", 0);
        throw_from((Vec2){4.4, 2}, (Vec2){12, 5});
        race_hold(&race, idle, 1, &level);
        ASSERT_NEAR(racer->body.pos, ((Vec2){-20, 30}), 1e-9);
        ASSERT_NEAR(racer->body.vel, cases[i].vel, 1e-9);
        race_hold(&race, idle, TICK_HZ, &level);
        ck_assert_uint_eq(race.passages[0], 1);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_portal_is_a_jump_that_drops_the_hook_and_is_no_respawn)
{
    build_portals(0, 0);
    throw_from((Vec2){4.4, 2}, (Vec2){12, 0});
    RunState before = {.race = race};
    race_hold(&race, hang, 1, &level);
    const RunState after = {.race = race};
    ck_assert(!racer->body.attached && racer->rope.spent);
    ck_assert_uint_eq(race.respawns, 0);
    ck_assert_uint_gt(game_pose(&after, 0, &level).teleports,
                      game_pose(&before, 0, &level).teleports);
    game_blend(&before, &after, 0.5, &level);
    ck_assert_double_eq(before.race.racers[0].body.pos.x, 4.4);
    level_destroy(&level);
}
END_TEST

START_TEST(a_roped_team_goes_through_together_and_others_one_by_one)
{
    for (int roped = 0; roped <= 1; roped++) {
        build_portals(0, 0);
        level_tune(&level, "seats", 3);
        level_tune(&level, "team_rope", 7 * roped);
        race_start(&race, &level);
        for (int tick = 0; tick < TICK_HZ && race.passages[2] == 0; tick++)
            race_step(&race, (RunInput){.seats[2] = right}, &level);
        race_hold(&race, idle, TICK_HZ / 2, &level);
        for (int seat = 0; seat < 3; seat++) {
            ck_assert_uint_eq(race.passages[seat], roped || seat == 2);
            ck_assert_int_eq(race.racers[seat].body.pos.y > 20, roped || seat == 2);
        }
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_loose_prop_takes_a_portal_and_a_tied_one_does_not)
{
    for (int tied = 0; tied <= 1; tied++) {
        build_portals(0, 0);
        add_prop(PROP_BALL, (Vec2){5.5, 6},
                 tied ? &(TieDraft){{{5.5, 6}, {3, 8}}, .length = 9} : NULL);
        race_hold(&race, idle, TICK_HZ / 2, &level);
        ck_assert_double_eq_tol(race.props.bodies[0].pos.x, tied ? 5.5 : -20, 1e-6);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(under_random_play_no_racer_is_in_a_solid_or_hooked_to_thin_air)
{
    level = playroom_with_devices(KIT_TONGUE, 3);
    race_start(&race, &level);
    Masher mashers[] = {masher_create(1), masher_create(2)};
    for (int tick = 0; tick < 120 * TICK_HZ; tick++) {
        race_step(&race, (RunInput){{masher_next(&mashers[0]), masher_next(&mashers[1])}}, &level);
        PosedLevel posed;
        const Geometry *geometry = &devices_pose(&posed, &race.devices, &level)->geometry;
        for (const Racer *each = race.racers; each < race.racers + 2; each++) {
            ck_assert(geometry_is_clear(geometry, ROLES_BLOCKING, each->body.pos, 0.4));
            if (each->body.attached && each->rope.held == NO_BODY)
                ck_assert(!geometry_is_clear(geometry, ROLES_ALL, racer_hook_point(each), 0.01));
        }
    }
    level_destroy(&level);
}
END_TEST

static bool always(void *context)
{
    (void)context;
    return true;
}

static double distance_from(Vec2 pos)
{
    DistanceField *field = distance_field_create(&level, ROLES_BLOCKING, always, NULL);
    const double distance =
        distance_field_distance(distance_field_for(field, &race.devices), 0, pos);
    distance_field_destroy(field);
    return distance;
}

/* A shut corridor, 3 m high, with its finish at x = 20. */
static Sketch *corridor(void)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-22, -1}, {22, 0}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-22, 3}, {22, 4}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-22, 0}, {-21, 3}});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{21, 0}, {22, 3}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{20, 0}, {21, 3}});
    return sketch;
}

START_TEST(the_distance_field_goes_by_way_of_portals)
{
    EQUIP(corridor(), KIT_CLASSIC, {DEVICE_PORTAL, "a", {{-4, 0}, {-3, 3}}, {0}},
          {DEVICE_PORTAL, "a", {{15, 0}, {16, 3}}, {0}});
    /* 2.5 m back to the portal, and 4 m on from the other. */
    ck_assert_double_eq_tol(distance_from((Vec2){0, 1.5}), 6.5, 1);
    level_destroy(&level);
}
END_TEST

START_TEST(the_solver_fetches_each_switch_before_its_door)
{
    EQUIP(corridor(), KIT_CLASSIC, {DEVICE_SWITCH, "a", {{8, 0}, {9, 3}}, {0}},
          {DEVICE_DOOR, "a", {{-10, 0}, {-9, 3}}, {0}},
          {DEVICE_SWITCH, "b", {{-20, 0}, {-19, 3}}, {0}},
          {DEVICE_DOOR, "b", {{12, 0}, {13, 3}}, {0}});
    const double way = 7.5 + 26 + 38;
    ck_assert_double_eq_tol(distance_from((Vec2){0, 1.5}), way, 2.5);
    Route route = solver_solve(&level, NULL, NULL);
    ck_assert(route.progress.finished);
    ck_assert_double_lt(route.progress.time_ms / 1000.0, way / level.tuning.run_speed + 1.5);
    input_track_destroy(&route.track);
    level_destroy(&level);
}
END_TEST

START_TEST(the_distance_field_leads_to_a_spring_or_an_updraught)
{
    static const DeviceSketch lifts[] = {{DEVICE_SPRING,
                                          "",
                                          {{-12, 0}, {-10, 0.3}},
                                          {[PARAMETER_SPEED] = 32, [PARAMETER_DIRECTION] = 90}},
                                         {DEVICE_WIND,
                                          "",
                                          {{-12, 0}, {-9, 15}},
                                          {[PARAMETER_STRENGTH] = 45, [PARAMETER_DIRECTION] = 90}}};
    for (size_t i = 0; i < COUNT_OF(lifts); i++) {
        Sketch *sketch = geometry_builder_create();
        sketch_box(sketch, ROLE_SOLID, (Bounds){{-20, -1}, {20, 0}});
        sketch_box(sketch, ROLE_FINISH, (Bounds){{-1, 15}, {1, 16}});
        build(sketch, KIT_CLASSIC, &lifts[i], 1);
        ck_assert_double_lt(distance_from((Vec2){-5, 0.5}), distance_from((Vec2){0, 0.5}) - 3);
        level_destroy(&level);
    }
}
END_TEST

RUN_TESTS("other devices", a_crumble_bears_a_racer_for_its_delay_and_returns_after_its_hold,
          a_hooked_crumble_drops_the_hook_and_its_tie_until_a_respawn,
          a_rock_breaks_a_crumble_by_falling_on_it_but_not_by_lying_there,
          a_spring_throws_racers_and_rocks_as_high_as_its_speed_says,
          a_thin_booster_catches_the_fastest_racer_and_slows_nobody,
          wind_accelerates_racers_and_props_alike, a_zone_tunes_only_those_who_are_in_it,
          a_switch_opens_its_door_for_its_hold_or_even_past_a_respawn,
          a_portal_keeps_speed_and_turns_it_by_the_directions,
          a_portal_is_a_jump_that_drops_the_hook_and_is_no_respawn,
          a_roped_team_goes_through_together_and_others_one_by_one,
          a_loose_prop_takes_a_portal_and_a_tied_one_does_not,
          under_random_play_no_racer_is_in_a_solid_or_hooked_to_thin_air,
          the_distance_field_goes_by_way_of_portals, the_solver_fetches_each_switch_before_its_door,
          the_distance_field_leads_to_a_spring_or_an_updraught)
