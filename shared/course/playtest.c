#include "shared/course/playtest.h"

#include "shared/base/memory.h"
#include "shared/course/tick_cost.h"
#include "shared/sim/race/race.h"
#include "shared/sim/ticks.h"

enum { FALL_TICKS_MAX = 10 * TICK_HZ, BUDGET = 200 * TICK_COST_MAX };

typedef struct {
    const Level *level;
    double cost; /* of the ticks so far */
} Playtest;

/* Returns false, with no step made, once the budget is spent. */
static bool step(Playtest *test, Race *race, Input input)
{
    test->cost += tick_cost_within(test->level, bounds_around(race->racers[0].body.pos, 0));
    if (test->cost <= BUDGET)
        race_step(race, input_alone(input), test->level);
    return test->cost <= BUDGET;
}

/* A lap may start in its finish, since its checkpoints come first. */
static bool finishes_at_once(Playtest *test)
{
    Race race;
    race_start(&race, test->level);
    for (uint32_t tick = 0; tick <= test->level->geometry.checkpoint_count / SUBSTEPS; tick++)
        if (!step(test, &race, (Input){0}) || race.progress.stage == 0)
            break;
    return race.progress.finished;
}

static bool survives(Playtest *test, uint32_t stage, Vec2 spawn, Input input)
{
    Race race;
    race_start(&race, test->level);
    race.racers[0].body.pos = race.racers[0].spawn = spawn;
    race.progress.stage = stage;
    for (int tick = 0; tick < FALL_TICKS_MAX && step(test, &race, input); tick++) {
        if (race.respawns > 0)
            return false;
        if (racer_is_grounded(&race.racers[0]) || race.racers[0].body.attached ||
            race.racers[0].grip.side != 0 || race.progress.stage > stage || race.progress.finished)
            break;
    }
    return true;
}

static bool has_way_out(Playtest *test, uint32_t stage, Vec2 spawn)
{
    static const uint8_t buttons[] = {0, BUTTON_GRAPPLE, BUTTON_GRAPPLE | BUTTON_SHOOT};
    static const int8_t moves[] = {0, AXIS_MAX, -AXIS_MAX};
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        for (size_t k = 0; k < COUNT_OF(moves); k++)
            if (survives(test, stage, spawn, (Input){.move = moves[k], .buttons = buttons[i]}))
                return true;
    return false;
}

void playtest_level(const Level *level, Warnings *warnings)
{
    const Geometry *geometry = &level->geometry;
    Playtest test = {level, 0};
    if (finishes_at_once(&test))
        warnings_add(warnings, "the start is inside the finish, so a run ends at once: move them "
                               "apart, or add a checkpoint to make it a lap");
    /* A team's checkpoints are tried by one racer, with nobody on its rope. */
    Level alone = *level;
    alone.tuning.seats = 1;
    test.level = &alone;
    for (uint32_t i = 0; i < geometry->checkpoint_count && test.cost <= BUDGET; i++) {
        /* Where the middle is blocked, a racer respawns wherever it touched the checkpoint. */
        const Vec2 spawn = bounds_centre(geometry->gates[i]);
        if (geometry_is_clear(geometry, ROLES_BLOCKING | 1 << ROLE_HAZARD, spawn, RACER_RADIUS) &&
            !has_way_out(&test, i + 1, spawn))
            warnings_add(warnings,
                         "checkpoint %u of %u: a racer respawns in its middle (x = %.1f, y = "
                         "%.1f), and from there drops into a hazard or off the course: put a floor "
                         "or something to hook within reach",
                         i + 1, geometry->checkpoint_count, spawn.x, spawn.y);
    }
}
