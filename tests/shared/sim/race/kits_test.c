/* What holds in every kit, whatever the player does. */
#include "shared/sim/ticks.h"
#include "tests/support/masher.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

enum { KITS = 3, SEEDS = 100, TICKS_PER_SEED = 10000 };

static const Kit kits[KITS] = {KIT_CLASSIC, KIT_TENDRIL, KIT_TONGUE};
static const Input neutral = {0};

static bool went_through(const Level *level, Vec2 from, Vec2 to)
{
    const Cast path = {from, vec_unit(vec_sub(to, from)), vec_distance(from, to), 0};
    return geometry_cast(&level->geometry, ROLES_BLOCKING, &path).shape != NULL;
}

/* NULL if there is none. */
static const char *fault_of(const Race *before, const Race *race, const Level *level)
{
    const Grappler *body = &race->racers[0].body;
    if (!isfinite(body->pos.x + body->pos.y + body->rope_length + race->racers[0].swept))
        return "is not finite";
    if (!(vec_length(body->vel) <= level->tuning.speed_cap))
        return "is over the cap";
    if (!geometry_is_clear(&level->geometry, ROLES_BLOCKING, body->pos, RACER_RADIUS))
        return "is inside a solid";
    if (before->respawns == race->respawns &&
        went_through(level, before->racers[0].body.pos, body->pos))
        return "went through a solid";
    if (body->attached && level->tuning.rope_stiffness == 0 &&
        vec_distance(body->pos, body->anchor) > body->rope_length + 1e-6)
        return "is beyond its rope";
    return NULL;
}

START_TEST(a_million_random_ticks_in_each_kit_break_no_law)
{
    for (int trial = 0; trial < KITS * SEEDS; trial++) {
        Level level = yard_create(kits[trial % KITS], (uint64_t)trial);
        Masher masher = masher_create((uint64_t)trial);
        Race race = race_launched(&level, (Vec2){0, 0});
        for (int tick = 0; tick < TICKS_PER_SEED; tick++) {
            const Race before = race;
            race_step(&race, input_alone(masher_next(&masher)), &level);
            const char *fault = fault_of(&before, &race, &level);
            if (fault)
                ck_abort_msg("trial %d, tick %d: the racer %s", trial, tick, fault);
            if (race.progress.finished)
                race_start(&race, &level);
        }
        level_destroy(&level);
    }
}
END_TEST

/* J/kg. */
static double energy_of(const Race *race, const Tuning *tuning)
{
    const Grappler *body = &race->racers[0].body;
    const double gravity = tuning->grappler.gravity;
    const double plain = vec_dot(body->vel, body->vel) / 2 + gravity * body->pos.y;
    if (!body->attached)
        return plain;
    const double stretch = max_real(vec_distance(body->pos, body->anchor) - body->rope_length, 0);
    /* The velocity is half a substep behind the position. Uncorrected, a lossless loop at 25 m/s
     * would seem to gain and lose 3 J/kg each time round. */
    const double lag = gravity * body->vel.y * SUBSTEP_SECONDS / 2;
    return plain - lag + tuning->rope_stiffness * stretch * stretch / 2;
}

/* The most that 10 s of `idle` raise the energy, up to the first respawn. */
static double energy_gained(Race race, Input idle, const Level *level)
{
    /* What the player has already set off, a release or a dash, is not idling. */
    race_hold(&race, idle, 1 + ticks_in(level->tuning.jump_buffer), level);
    while (race.racers[0].shotgun.dash_left > 0 && !race.progress.finished)
        race_step(&race, input_alone(idle), level);
    const double start = energy_of(&race, &level->tuning);
    const uint32_t respawns = race.respawns;
    double most = start;
    for (int tick = 0; tick < 10 * TICK_HZ && race.respawns == respawns; tick++) {
        most = max_real(most, energy_of(&race, &level->tuning));
        race_step(&race, input_alone(idle), level);
    }
    return most - start;
}

START_TEST(ten_idle_seconds_never_add_3_joules_a_kilogram_on_the_rope_or_off_it)
{
    for (int trial = 0; trial < KITS * SEEDS; trial++) {
        Level level = yard_create(kits[trial % KITS], (uint64_t)trial);
        Masher masher = masher_create((uint64_t)trial);
        Race race = race_launched(&level, (Vec2){0, 0});
        for (int tick = 1; tick <= TICKS_PER_SEED && !race.progress.finished; tick++) {
            race_step(&race, input_alone(masher_next(&masher)), &level);
            if (tick % 500 != 0)
                continue;
            double gained = energy_gained(race, neutral, &level);
            if (race.racers[0].body.attached)
                gained = max_real(gained,
                                  energy_gained(race, (Input){.buttons = BUTTON_GRAPPLE}, &level));
            if (!(gained < 3))
                ck_abort_msg("trial %d, tick %d: %f J/kg gained", trial, tick, gained);
        }
        level_destroy(&level);
    }
}
END_TEST

START_TEST(every_kit_runs_jumps_and_steers_by_the_same_numbers)
{
    for (int i = 0; i < KITS; i++) {
        Level level = sketch_finish(sketch_with_floor(), kits[i], (Vec2){0, RACER_RADIUS});
        Race race = race_launched(&level, (Vec2){0, 0});
        race_step(&race, input_alone(neutral), &level);
        race_hold(&race, (Input){.move = AXIS_MAX}, 8, &level);
        ck_assert_double_lt(race.racers[0].body.vel.x, 11);
        race_step(&race, input_alone((Input){.move = AXIS_MAX}), &level); /* 12 / 80 s */
        ck_assert_double_eq_tol(race.racers[0].body.vel.x, 12, 1e-9);
        race_hold(&race, (Input){.move = -AXIS_MAX, .buttons = BUTTON_JUMP}, 12, &level);
        ASSERT_NEAR(race.racers[0].body.vel, ((Vec2){12 - 20 * 0.2, 14 - 30 * 0.2}), 1e-9);
        level_destroy(&level);
    }
}
END_TEST

RUN_TESTS("kits", a_million_random_ticks_in_each_kit_break_no_law,
          ten_idle_seconds_never_add_3_joules_a_kilogram_on_the_rope_or_off_it,
          every_kit_runs_jumps_and_steers_by_the_same_numbers)
