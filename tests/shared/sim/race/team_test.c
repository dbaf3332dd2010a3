#include "shared/sim/game.h"
#include "shared/sim/race/team_rope.h"
#include "tests/support/masher.h"
#include "tests/support/playroom.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Input idle, brace = {.buttons = BUTTON_CLIMB}, right = {.move = AXIS_MAX},
                         haul = {.reel = -AXIS_MAX, .buttons = BUTTON_CLIMB},
                         hang = {.buttons = BUTTON_GRAPPLE};

static Level level;
static Race race;
static Racer *const first = &race.racers[0], *const second = &race.racers[1];

static void start_pair(Sketch *sketch, Vec2 start)
{
    level = sketch_finish(sketch, KIT_CLASSIC, start);
    level_tune(&level, "seats", 2);
    race_start(&race, &level);
}

static void play(Input a, Input b, double seconds)
{
    for (uint32_t tick = 0; tick < ticks_in(seconds); tick++)
        race_step(&race, (RunInput){{a, b}}, &level);
}

/* A cliff whose edge is at the origin, with the pair 2.5 m and 1 m from it. */
static Sketch *sketch_cliff(double height)
{
    Sketch *sketch = geometry_builder_create();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{-50, -height}, {0, 0}});
    return sketch;
}

static void lower_second_over(Sketch *cliff)
{
    start_pair(cliff, (Vec2){-2.5, 0.5});
    play(brace, right, 0.3);
    play(brace, idle, 8);
}

START_TEST(a_slack_rope_does_nothing_and_a_taut_one_drags)
{
    start_pair(sketch_with_floor(), (Vec2){0, 0.5});
    ASSERT_NEAR(second->body.pos, ((Vec2){1.5, 0.5}), 0);
    play(idle, right, 0.4);
    ck_assert_double_gt(second->body.pos.x, 5);
    ck_assert_double_eq(first->body.pos.x, 0);
    play(idle, right, 2);
    ck_assert_double_gt(first->body.pos.x, 5);
    ck_assert_double_eq_tol(second->body.pos.x - first->body.pos.x, 7, 0.02);
    level_destroy(&level);
}
END_TEST

START_TEST(a_jerk_shares_momentum_equally)
{
    start_pair(geometry_builder_create(), (Vec2){0, 0});
    level_tune(&level, "gravity", 0);
    second->body.vel.x = 20;
    play(idle, idle, 1);
    ASSERT_NEAR(first->body.vel, ((Vec2){10, 0}), 1e-9);
    ASSERT_NEAR(second->body.vel, ((Vec2){10, 0}), 1e-9);
    level_destroy(&level);
}
END_TEST

START_TEST(a_braced_racer_holds_a_partner_over_an_edge_and_an_unbraced_one_follows)
{
    lower_second_over(sketch_cliff(20));
    ASSERT_NEAR(first->body.pos, ((Vec2){-2.5, 0.5}), 1e-9);
    ck_assert_int_eq(race.team_ropes[0].wrap_count, 1);
    ASSERT_NEAR(race.team_ropes[0].wraps[0].pivot, ((Vec2){0, 0}), 0);
    ck_assert_double_eq_tol(vec_length(second->body.pos), 7 - sqrt(2.5 * 2.5 + 0.25), 0.02);
    play(idle, idle, 1.5);
    ck_assert_double_lt(first->body.pos.y, 0);
    level_destroy(&level);
}
END_TEST

static void haul_onto(int trial)
{
    static const double heights[] = {20, 1, 0.25};
    lower_second_over(sketch_cliff(heights[trial]));
    play(haul, idle, 4);
    ck_assert(racer_is_grounded(second));
    ck_assert_double_eq_tol(second->body.pos.y, 0.5, 1e-6);
    ck_assert_int_eq(race.team_ropes[0].wrap_count, 0);
    play(idle, idle, 2);
    ck_assert_double_eq(race.team_ropes[0].length, 7);
    level_destroy(&level);
}

START_TEST(reeling_hauls_a_partner_onto_a_cliff_or_a_thin_shelf)
{
    for (int trial = 0; trial < 3; trial++)
        haul_onto(trial);
}
END_TEST

START_TEST(a_hazard_ends_nothing_until_the_whole_team_is_down)
{
    Sketch *sketch = sketch_cliff(20);
    sketch_box(sketch, ROLE_HAZARD, (Bounds){{0, -3}, {50, -2}});
    lower_second_over(sketch);
    ck_assert(second->down);
    ck_assert_uint_eq(race.respawns, 0);
    const Race dangling = race;

    play(haul, idle, 4);
    ck_assert(!second->down);
    ck_assert_uint_eq(race.respawns, 0);

    race = dangling;
    play(idle, idle, 4);
    ck_assert_uint_eq(race.respawns, 1);
    ASSERT_NEAR(first->body.pos, ((Vec2){-2.5, 0.5}), 1e-6);
    ASSERT_NEAR(second->body.pos, ((Vec2){-1, 0.5}), 1e-6);
    level_destroy(&level);
}
END_TEST

START_TEST(without_a_rope_one_fall_respawns_all)
{
    Sketch *sketch = sketch_cliff(20);
    sketch_box(sketch, ROLE_HAZARD, (Bounds){{0, -3}, {50, -2}});
    start_pair(sketch, (Vec2){-2.5, 0.5});
    level_tune(&level, "team_rope", 0);
    play(brace, right, 0.3);
    play(brace, idle, 1);
    ck_assert_uint_eq(race.respawns, 1);
    level_destroy(&level);
}
END_TEST

START_TEST(gates_count_when_all_have_passed)
{
    Sketch *sketch = sketch_with_floor();
    sketch_checkpoint(sketch, 1, (Bounds){{4, 0}, {5, 3}});
    sketch_box(sketch, ROLE_FINISH, (Bounds){{10, 0}, {11, 3}});
    start_pair(sketch, (Vec2){0, 0.5});
    level_tune(&level, "team_rope", 0);
    play(idle, right, 2);
    ck_assert_uint_eq(race.progress.stage, 0);
    play(right, idle, 0.5);
    ck_assert_uint_eq(race.progress.stage, 1);
    ck_assert(!race.progress.finished);
    ASSERT_NEAR(first->spawn, ((Vec2){3.75, 1.5}), 0);
    ASSERT_NEAR(second->spawn, ((Vec2){5.25, 1.5}), 0);
    play(right, idle, 1);
    ck_assert(race.progress.finished);
    level_destroy(&level);
}
END_TEST

static void stand_and_jump(int trial)
{
    start_pair(sketch_with_floor(), (Vec2){0, 0.5});
    Racer *top = &race.racers[trial], *bottom = &race.racers[1 - trial];
    top->body.pos = vec_add(bottom->body.pos, (Vec2){0.1, 1.5});
    play(idle, idle, 2);
    ck_assert(racer_is_grounded(top));
    ck_assert_double_gt(top->body.pos.y, 1.45);
    RunInput input = {0};
    input.seats[trial].buttons = BUTTON_JUMP;
    play(input.seats[0], input.seats[1], 14.0 / 30);
    ck_assert_double_eq_tol(top->body.pos.y, 1.5 + 14.0 * 14 / 60, 0.15);
    level_destroy(&level);
}

START_TEST(either_can_stand_on_the_other_and_jump_from_there)
{
    for (int trial = 0; trial < 2; trial++)
        stand_and_jump(trial);
}
END_TEST

START_TEST(a_partner_is_hooked_by_aim_or_when_holding_on)
{
    start_pair(sketch_with_floor(), (Vec2){0, 0.5});
    play(hang, idle, 0.2);
    ck_assert(!first->body.attached);
    play(hang, brace, 0.2);
    ck_assert_int_eq(first->rope.held, FIRST_RACER_BODY + 1);

    play(idle, idle, 0.1);
    Input aimed = hang;
    input_aim_at(&aimed, 0);
    play(aimed, right, 3);
    ck_assert_int_eq(first->rope.held, FIRST_RACER_BODY + 1);
    ck_assert_double_eq_tol(second->body.pos.x - first->body.pos.x, 3, 0.05);
    level_destroy(&level);
}
END_TEST

static double energy_of(const Racer *racer)
{
    return vec_dot(racer->body.vel, racer->body.vel) / 2 + 30 * racer->body.pos.y;
}

static void swing_idly(int trial)
{
    Random random = {(uint64_t)trial + 1};
    Sketch *sketch = geometry_builder_create();
    sketch_anchor(sketch, (Vec2){random_between(&random, -9, 9), random_between(&random, 3, 9)});
    sketch_box(sketch, ROLE_SOLID, (Bounds){{random_between(&random, -9, 0), -9}, {1, -8}});
    start_pair(sketch, (Vec2){0, 0});
    const int seats = 2 + trial % 3;
    level_tune(&level, "seats", seats);
    level_tune(&level, "fall_depth", 1000);
    race_start(&race, &level);
    for (int seat = 0; seat < seats; seat++)
        race.racers[seat].body.vel =
            (Vec2){random_between(&random, -15, 15), random_between(&random, -15, 15)};

    /* Each racer may be lifted by the solver's margin, and no more. */
    const double allowance = seats * 30 * 2 * TIE_MARGIN;
    double least = INFINITY;
    for (int tick = 0; tick < 60 * TICK_HZ; tick++) {
        double energy = 0;
        for (int seat = 0; seat < seats; seat++)
            energy += energy_of(&race.racers[seat]);
        if (!(energy <= least + allowance))
            ck_abort_msg("seed %d, tick %d: it rose from %f to %f", trial + 1, tick, least, energy);
        least = min_real(least, energy);
        race_step(&race, input_alone(hang), &level);
    }
    ck_assert(first->body.attached);
    level_destroy(&level);
}

START_TEST(an_idle_team_that_swings_from_one_hook_gains_no_energy)
{
    for (int trial = 0; trial < 24; trial++)
        swing_idly(trial);
}
END_TEST

/* What is wrong, or NULL. Every comparison fails on NaN. */
static const char *fault_of_team(void)
{
    for (int seat = 0; seat < level_seats(&level); seat++) {
        const Vec2 pos = race.racers[seat].body.pos;
        if (!(pos.x > 0 && pos.x < 20 && pos.y > 0 && pos.y < 14))
            return "a racer was pulled out of the room";
        if (!geometry_is_clear(&level.geometry, ROLES_BLOCKING, pos, RACER_RADIUS - 1e-6))
            return "a racer is in a solid";
    }
    for (int i = 0; i < team_rope_count(&level); i++) {
        if (!(vec_distance(race.racers[i].body.pos, race.racers[i + 1].body.pos) <=
              level.tuning.team_rope))
            return "two neighbours are farther apart than their rope";
        /* A corner that is caught within a substep is only pulled against in the next. */
        if (!(team_rope_span(&race, i) <= race.team_ropes[i].length + 0.05))
            return "a rope is over its length, round its corners";
    }
    return NULL;
}

static void play_at_random(int trial)
{
    static const Kit kits[] = {KIT_CLASSIC, KIT_TENDRIL, KIT_TONGUE};
    level = playroom_create(kits[trial % 3], (uint64_t)trial + 1);
    level_tune(&level, "seats", 2 + trial / 3 % 3);
    level_tune(&level, "team_rope", 5);
    Masher mashers[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++)
        mashers[seat] = masher_create((uint64_t)trial * SEATS_MAX + (uint64_t)seat + 1);
    race_start(&race, &level);
    int taut_ticks = 0;
    for (int tick = 0; tick < 10000; tick++) {
        RunInput input = {0};
        for (int seat = 0; seat < level_seats(&level); seat++)
            input.seats[seat] = masher_next(&mashers[seat]);
        race_step(&race, input, &level);
        taut_ticks += first->tugged;
        const char *fault = fault_of_team();
        if (fault)
            ck_abort_msg("seed %d, tick %d: %s", trial + 1, tick, fault);
    }
    ck_assert_int_gt(taut_ticks, 300);

    RunState state = {.race = race}, loaded;
    uint8_t bytes[4096];
    ck_assert(game_load(&loaded, &level, false, bytes,
                        game_save(&state, &level, false, bytes, sizeof bytes)));
    for (int tick = 0; tick < 100; tick++) {
        game_step(&state, (RunInput){{right, haul}}, &level);
        game_step(&loaded, (RunInput){{right, haul}}, &level);
    }
    ck_assert_uint_eq(game_hash(&loaded, &level), game_hash(&state, &level));
    level_destroy(&level);
}

START_TEST(no_rope_stretches_and_no_wall_gives_way_under_random_play)
{
    for (int trial = 0; trial < 18; trial++)
        play_at_random(trial);
}
END_TEST

START_TEST(in_a_crane_for_two_each_seat_has_one_lever)
{
    Level alone = level_for_kit(KIT_CRANE, RULESET_1), shared = alone;
    level_tune(&shared, "seats", 2);
    RunState one, two;
    game_start(&one, &alone);
    game_start(&two, &shared);
    for (int tick = 0; tick < 100; tick++) {
        game_step(&one, input_alone((Input){.move = 50, .reel = -20}), &alone);
        game_step(&two, (RunInput){{{.move = 50, .reel = 99}, {.move = -99, .reel = -20}}},
                  &shared);
    }
    ck_assert_double_gt(two.crane.trolley_v, 0);
    ck_assert_uint_eq(game_hash(&two, &shared), game_hash(&one, &alone));
}
END_TEST

RUN_TESTS("teams", a_slack_rope_does_nothing_and_a_taut_one_drags, a_jerk_shares_momentum_equally,
          a_braced_racer_holds_a_partner_over_an_edge_and_an_unbraced_one_follows,
          reeling_hauls_a_partner_onto_a_cliff_or_a_thin_shelf,
          a_hazard_ends_nothing_until_the_whole_team_is_down, without_a_rope_one_fall_respawns_all,
          gates_count_when_all_have_passed, either_can_stand_on_the_other_and_jump_from_there,
          a_partner_is_hooked_by_aim_or_when_holding_on,
          an_idle_team_that_swings_from_one_hook_gains_no_energy,
          no_rope_stretches_and_no_wall_gives_way_under_random_play,
          in_a_crane_for_two_each_seat_has_one_lever)
