#include "shared/sim/race/race.h"
#include "tests/support/masher.h"
#include "tests/support/playroom.h"
#include "tests/support/suite.h"

enum { ROOMS = 20, TICKS_PER_ROOM = 50000 };

/* These return what is wrong, or NULL: Check's assertions are too slow to make a million times.
 * Every comparison fails on NaN. */
static const char *body_fault(Vec2 pos, Vec2 vel, double radius, const Level *level)
{
    if (!(pos.x > 0 && pos.x < 20 && pos.y > 0 && pos.y < 14))
        return "a body left the room";
    if (!(vec_length(vel) <= level->tuning.speed_cap))
        return "a body is over the cap";
    if (!geometry_is_clear(&level->geometry, ROLES_BLOCKING, pos, radius - 1e-6))
        return "a body is in a solid";
    return NULL;
}

static const char *fault_of(const Race *race, const Level *level)
{
    const Props *props = &race->props;
    const char *fault =
        body_fault(race->racers[0].body.pos, race->racers[0].body.vel, RACER_RADIUS, level);
    for (int i = 0; !fault && i < level->layout.prop_count; i++)
        fault = body_fault(props->bodies[i].pos, props->bodies[i].vel,
                           level->layout.props[i].radius, level);
    for (int i = 0; !fault && i < props->tie_count; i++)
        if (!(tie_span(&props->ties[i], props) <= props->ties[i].length))
            fault = "a tie is over its length";
    return fault;
}

static void play_at_random(Kit kit)
{
    int ties_made = 0;
    int ticks_on_props = 0;
    for (int room = 0; room < ROOMS; room++) {
        const uint64_t seed = (uint64_t)room + 1;
        Level level = playroom_create(kit, seed);
        Masher masher = masher_create(seed);
        Race race;
        race_start(&race, &level);
        for (int tick = 0; tick < TICKS_PER_ROOM; tick++) {
            const int ties = race.props.tie_count;
            race_step(&race, input_alone(masher_next(&masher)), &level);
            ties_made += race.props.tie_count > ties;
            ticks_on_props += race.racers[0].rope.held != NO_BODY;
            const char *fault = fault_of(&race, &level);
            if (fault)
                ck_abort_msg("seed %d, tick %d: %s", room + 1, tick, fault);
        }
        level_destroy(&level);
    }
    ck_assert_int_gt(ties_made, 100);
    ck_assert_int_gt(ticks_on_props, 50000);
}

START_TEST(nothing_gives_way_in_the_classic_kit)
{
    play_at_random(KIT_CLASSIC);
}
END_TEST

START_TEST(nothing_gives_way_in_the_tendril_kit)
{
    play_at_random(KIT_TENDRIL);
}
END_TEST

START_TEST(nothing_gives_way_in_the_tongue_kit)
{
    play_at_random(KIT_TONGUE);
}
END_TEST

RUN_TESTS("props at random", nothing_gives_way_in_the_classic_kit,
          nothing_gives_way_in_the_tendril_kit, nothing_gives_way_in_the_tongue_kit)
