#include "protocol/codec/limits.h"
#include "shared/base/memory.h"
#include "shared/sim/game.h"
#include "shared/sim/race/prop_motion.h"
#include "tests/support/playroom.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Kit kits[] = {KIT_CLASSIC, KIT_TENDRIL, KIT_TONGUE};
static const Input idle = {0};

/* The racer stands at x = 0. */
static Level floor_with(Kit kit, const PropDraft *props, size_t count)
{
    Level level = sketch_finish(sketch_with_floor(), kit, (Vec2){0, RACER_RADIUS});
    level_furnish(&level, props, count, NULL, 0);
    return level;
}

static Race after(const Level *level, Input input, uint32_t ticks)
{
    Race race = race_launched(level, (Vec2){0, 0});
    race_hold(&race, input, ticks, level);
    return race;
}

static Input hooking(double degrees, uint8_t buttons)
{
    Input input = {.buttons = BUTTON_GRAPPLE | BUTTON_AIM | buttons};
    input_aim_at(&input, degrees);
    return input;
}

START_TEST(pulling_a_prop_moves_both_bodies_and_keeps_momentum)
{
    for (size_t i = 0; i < 2 * COUNT_OF(kits); i++) {
        const double mass = i % 2 ? 4 : 1;
        Level level = sketch_finish(sketch_with_floor(), kits[i / 2], (Vec2){0, 100});
        level_furnish(&level, &(PropDraft){i % 2 ? PROP_ROCK : PROP_BALL, .pos = {5, 100}}, 1, NULL,
                      0);
        level_tune(&level, "gravity", 0);
        Race race = race_launched(&level, (Vec2){-10, 3});
        race_hold(&race, hooking(0, 0), 30, &level);
        const Prop *prop = &race.props.bodies[0];
        ck_assert_int_eq(race.racers[0].rope.held, 0);
        ck_assert_double_lt(prop->pos.x, 4.5);
        ck_assert_double_gt(race.racers[0].body.vel.x, -6);
        ASSERT_NEAR(vec_along(race.racers[0].body.vel, prop->vel, mass), ((Vec2){-10, 3}), 1e-9);
        ASSERT_NEAR(race.racers[0].body.anchor, prop->pos, 0);
        level_destroy(&level);
    }
}
END_TEST

static double height_of_rock_under(size_t balloons)
{
    const PropDraft props[] = {{PROP_ROCK, .pos = {10, 0.75}},
                               {PROP_BALLOON, .pos = {10, 6}},
                               {PROP_BALLOON, .pos = {8, 5}},
                               {PROP_BALLOON, .pos = {12, 5}}};
    TieDraft ties[3];
    for (size_t i = 0; i < COUNT_OF(ties); i++)
        ties[i] = (TieDraft){.ends = {props[0].pos, props[i + 1].pos}};
    Level level = floor_with(KIT_CLASSIC, NULL, 0);
    level_furnish(&level, props, balloons + 1, ties, balloons);
    const Race race = after(&level, idle, 5 * TICK_HZ);
    level_destroy(&level);
    return race.props.bodies[0].pos.y;
}

START_TEST(three_balloons_lift_a_rock_and_two_do_not)
{
    ck_assert_double_eq_tol(height_of_rock_under(2), 0.75, 0.01);
    /* A spare lift of 30 against a drag of 9 is 3.3 m/s. */
    ck_assert_double_gt(height_of_rock_under(3), 10);
}
END_TEST

START_TEST(a_balloon_tied_to_a_rock_bears_the_racer)
{
    const PropDraft props[] = {{PROP_ROCK, .pos = {3, 0.75}}, {PROP_BALLOON, .pos = {3, 10}}};
    Level level = floor_with(KIT_CLASSIC, NULL, 0);
    level_furnish(&level, props, 2, &(TieDraft){.ends = {props[0].pos, props[1].pos}}, 1);
    Input climb = hooking(70, 0);
    climb.reel = -AXIS_MAX;
    const Race race = after(&level, climb, 15 * TICK_HZ);
    ck_assert_double_eq_tol(race.racers[0].body.pos.y, 10 - level.tuning.grappler.min_rope, 0.5);
    ck_assert_double_eq_tol(race.props.bodies[0].pos.y, 0.75, 0.01);
    level_destroy(&level);
}
END_TEST

START_TEST(a_swing_from_a_hanging_rock_never_snags)
{
    for (size_t i = 0; i < COUNT_OF(kits); i++) {
        Sketch *sketch = geometry_builder_create();
        sketch_box(sketch, ROLE_SOLID, (Bounds){{-1, 20}, {1, 21}});
        Level level = sketch_finish(sketch, kits[i], (Vec2){0, 9});
        level_furnish(&level, &(PropDraft){PROP_ROCK, .pos = {0, 17}}, 1,
                      &(TieDraft){.ends = {{0, 17}, {0, 20}}}, 1);
        Race race = race_launched(&level, (Vec2){15, 0});
        double reach = 0;
        /* One period of a pendulum 11 m long is 3.8 s. */
        for (int tick = 0; tick < 4 * TICK_HZ; tick++) {
            race_step(&race, input_alone(hooking(90, 0)), &level);
            reach = min_real(reach, race.racers[0].body.pos.x);
        }
        ck_assert_double_lt(reach, -4); /* on the swing back; a fixed pivot would give -6.8 */
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_ball_bounces_and_a_rock_does_not)
{
    const PropDraft props[] = {{PROP_ROCK, .pos = {5, 10.75}}, {PROP_BALL, .pos = {10, 10.5}}};
    Level level = floor_with(KIT_CLASSIC, props, 2);
    const double bounce = level.tuning.props.ball_bounce;
    const Race race = after(&level, idle, ticks_in(sqrt(2.0 * 10 / 30) * (1 + bounce)));
    ck_assert_double_eq_tol(race.props.bodies[0].pos.y, 0.75, 1e-6);
    ck_assert_double_eq_tol(race.props.bodies[1].pos.y, 0.5 + 10 * bounce * bounce, 0.15);
    level_destroy(&level);
}
END_TEST

START_TEST(the_racer_stands_on_a_rock_and_jumps_off)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 3});
    level_furnish(&level, &(PropDraft){PROP_ROCK, .pos = {0, 0.75}}, 1, NULL, 0);
    Race race = after(&level, idle, 2 * TICK_HZ);
    ASSERT_NEAR(race.racers[0].body.pos, ((Vec2){0, 2}), 0.01);
    race_step(&race, input_alone((Input){.buttons = BUTTON_JUMP}), &level);
    ck_assert_double_gt(race.racers[0].body.vel.y, 13);
    level_destroy(&level);
}
END_TEST

START_TEST(a_pushed_rock_slides_to_rest_and_a_respawn_puts_it_back)
{
    Level level = floor_with(KIT_CLASSIC, &(PropDraft){PROP_ROCK, .pos = {2, 0.75}}, 1);
    Race race = after(&level, (Input){.move = AXIS_MAX}, 2 * TICK_HZ);
    race_hold(&race, idle, 3 * TICK_HZ, &level);
    const Prop *rock = &race.props.bodies[0];
    ck_assert_double_gt(race.racers[0].body.pos.x, 4);
    ck_assert_double_gt(rock->pos.x, race.racers[0].body.pos.x);
    ck_assert_double_lt(vec_length(rock->vel), 1e-6);
    race_step(&race, input_alone((Input){.buttons = BUTTON_RESPAWN}), &level);
    ASSERT_NEAR(rock->pos, ((Vec2){2, 0.75}), 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(tying_leaves_the_rope_on_what_the_racer_touches)
{
    const PropDraft props[] = {{PROP_BALLOON, .pos = {0, 5}}, {PROP_ROCK, .pos = {-1.3, 0.75}}};
    for (size_t i = 0; i < 2 * COUNT_OF(kits); i++) {
        const bool rock = i % 2;
        Level level = floor_with(kits[i / 2], props, 1 + rock);
        level_tune(&level, "jump_first", 0);
        Race race = after(&level, hooking(90, BUTTON_TIE), 3 * TICK_HZ);
        const Tie *tie = &race.props.ties[0];
        ck_assert(race.props.tie_count == 1 && race.racers[0].rope.spent &&
                  !race.racers[0].body.attached);
        ck_assert(tie->from == rock && tie->to == (rock ? 0 : NO_PROP));
        ck_assert_double_eq_tol(tie_span(tie, &race.props), rock ? 4.5 : 5, 0.02);
        race_step(&race, input_alone(idle), &level);
        ck_assert(!race.racers[0].rope.spent);
        level_destroy(&level);
    }
}
END_TEST

START_TEST(a_tie_needs_something_to_touch)
{
    Level level = sketch_finish(sketch_with_floor(), KIT_CLASSIC, (Vec2){0, 20});
    level_furnish(&level, &(PropDraft){PROP_BALLOON, .pos = {0, 25}}, 1, NULL, 0);
    const Race race = after(&level, hooking(90, BUTTON_TIE), 10);
    ck_assert(race.racers[0].body.attached && race.props.tie_count == 0);
    level_destroy(&level);
}
END_TEST

START_TEST(one_tie_too_many_undoes_the_oldest_of_the_racers_own)
{
    const PropDraft balloon = {PROP_BALLOON, .pos = {0, 5}};
    Level level = floor_with(KIT_CLASSIC, NULL, 0);
    level_furnish(&level, &balloon, 1, &(TieDraft){{{0, 5}, {1, 0}}, .length = 9}, 1);
    Race race = after(&level, idle, 0);
    for (int i = 0; i < TIES_MAX; i++) {
        race.racers[0].body.pos.x = -0.125 * i;
        race_step(&race, input_alone(hooking(90, BUTTON_TIE)), &level);
        race_step(&race, input_alone(idle), &level);
    }
    const Tie *ties = race.props.ties;
    ck_assert_int_eq(race.props.tie_count, TIES_MAX);
    ck_assert(ties[0].x == 1 && ties[1].x == -0.125F && ties[TIES_MAX - 1].x == -1.875F);
    level_destroy(&level);
}
END_TEST

START_TEST(a_dragged_prop_follows_the_hand_but_not_through_the_floor)
{
    Level level = floor_with(KIT_CLASSIC, &(PropDraft){PROP_ROCK, .pos = {5, 0.75}}, 1);
    Race race = after(&level, idle, 0);
    const Vec2 hands[][2] = {{{9, 6}, {9, 6}}, {{9, -20}, {9, 0.75}}};
    for (size_t i = 0; i < COUNT_OF(hands); i++) {
        for (int tick = 0; tick < TICK_HZ; tick++) {
            props_drag(&race.props, &level, 0, hands[i][0]);
            race_step(&race, input_alone(idle), &level);
        }
        ASSERT_NEAR(race.props.bodies[0].pos, hands[i][1], 0.05);
    }
    level_destroy(&level);
}
END_TEST

START_TEST(props_that_leave_the_course_stay_under_the_cap)
{
    const PropDraft props[] = {{PROP_ROCK, .pos = {600, 5}}, {PROP_BALLOON, .pos = {9, 5}}};
    Level level = floor_with(KIT_CLASSIC, props, 2);
    level_tune(&level, "balloon_drag", 0);
    const Race race = after(&level, idle, 60 * TICK_HZ);
    ASSERT_NEAR(race.props.bodies[0].vel, ((Vec2){0, -32}), 1e-9);
    ASSERT_NEAR(race.props.bodies[1].vel, ((Vec2){0, 32}), 1e-9);
    level_destroy(&level);
}
END_TEST

static bool survives_saving(const RunState *state, const Level *level)
{
    uint8_t bytes[STATE_BYTES_MAX];
    const size_t size = game_save(state, level, false, bytes, sizeof bytes);
    RunState loaded;
    return size > 0 && game_load(&loaded, level, false, bytes, size) &&
           game_hash(&loaded, level) == game_hash(state, level);
}

START_TEST(the_fullest_state_fits_a_datagram)
{
    Level level = playroom_create(KIT_TENDRIL, 1);
    level.layout.prop_count = PROPS_MAX;
    RunState state;
    game_start(&state, &level);
    Race *race = &state.race;
    race->progress.ticks = race->progress.time_ms = race->progress.split_ms = UINT32_MAX;
    race->respawns = race->racers[0].shotgun.cooldown = race->racers[0].shotgun.dash_left =
        UINT32_MAX;
    race->racers[0].body.attached = true;
    race->racers[0].rope.wrap_count = WRAPS_MAX;
    race->props.resting = (1U << PROPS_MAX) - 1;
    race->props.tie_count = TIES_MAX;
    for (int i = 0; i < TIES_MAX; i++)
        race->props.ties[i] = (Tie){(PropIndex)i, NO_PROP, 0.1F, 0.2F, 0.3F};
    ck_assert(survives_saving(&state, &level));
    level_destroy(&level);
}
END_TEST

START_TEST(a_state_that_names_a_missing_prop_is_refused)
{
    Level level = playroom_create(KIT_CLASSIC, 1);
    const PropIndex missing = level.layout.prop_count;
    const Tie ties[] = {{missing, 0, .length = 5},
                        {0, missing, .length = 5},
                        {1, 1, .length = 5},
                        {0, 1, .length = -5}};
    RunState state;
    for (size_t i = 0; i < COUNT_OF(ties); i++) {
        game_start(&state, &level);
        ck_assert(survives_saving(&state, &level));
        state.race.props.ties[0] = ties[i];
        ck_assert(!survives_saving(&state, &level));
    }
    game_start(&state, &level);
    state.race.racers[0].body.attached = true;
    state.race.racers[0].rope.held = missing;
    ck_assert(!survives_saving(&state, &level));
    level_destroy(&level);
}
END_TEST

RUN_TESTS("props", pulling_a_prop_moves_both_bodies_and_keeps_momentum,
          three_balloons_lift_a_rock_and_two_do_not, a_balloon_tied_to_a_rock_bears_the_racer,
          a_swing_from_a_hanging_rock_never_snags, a_ball_bounces_and_a_rock_does_not,
          the_racer_stands_on_a_rock_and_jumps_off,
          a_pushed_rock_slides_to_rest_and_a_respawn_puts_it_back,
          tying_leaves_the_rope_on_what_the_racer_touches, a_tie_needs_something_to_touch,
          one_tie_too_many_undoes_the_oldest_of_the_racers_own,
          a_dragged_prop_follows_the_hand_but_not_through_the_floor,
          props_that_leave_the_course_stay_under_the_cap, the_fullest_state_fits_a_datagram,
          a_state_that_names_a_missing_prop_is_refused)
