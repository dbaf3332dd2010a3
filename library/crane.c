#include "library/checked.h"
#include "shared/sim/crane/instruments.h"
#include "shared/sim/game.h"

#include <hawser/crane.h>
#include <stdlib.h>

_Static_assert(HAWSER_CRANE_TICK_HZ == TICK_HZ, "the public tick rate is the game's");

struct HawserCrane {
    Level level; /* a crane's has no geometry, so it owns no memory */
    RunState state;
};

HawserCrane *hawser_crane_create(void)
{
    HawserCrane crane = {.level = level_for_kit(KIT_CRANE, RULESET_1)};
    game_start(&crane.state, &crane.level);
    return hawser_crane_copy(&crane);
}

HawserCrane *hawser_crane_copy(const HawserCrane *crane)
{
    return checked_copy(crane, sizeof *crane);
}

void hawser_crane_destroy(HawserCrane *crane)
{
    free(crane);
}

HawserStatus hawser_crane_set_tuning(HawserCrane *crane, const char *key, double value)
{
    if (!crane || !key)
        return HAWSER_NULL_ARGUMENT;
    return checked_set_tuning(&crane->level.tuning, tuning_find(GAME_CRANE, key), value);
}

HawserStatus hawser_crane_get_tuning(const HawserCrane *crane, const char *key, double *value)
{
    if (!crane || !key || !value)
        return HAWSER_NULL_ARGUMENT;
    return checked_get_tuning(&crane->level.tuning, tuning_find(GAME_CRANE, key), value);
}

HawserStatus hawser_crane_step(HawserCrane *crane, double trolley, double hoist)
{
    if (!crane)
        return HAWSER_NULL_ARGUMENT;
    if (!within(trolley, -1, 1) || !within(hoist, -1, 1))
        return HAWSER_OUT_OF_RANGE;
    const Input input = {.move = axis_from(trolley), .reel = axis_from(hoist)};
    game_step(&crane->state, (RunInput){{input, input}}, &crane->level);
    return HAWSER_OK;
}

double hawser_crane_read(const HawserCrane *crane, HawserCraneReading reading)
{
    if (!crane)
        return NAN;
    const Crane *state = &crane->state.crane;
    switch (reading) {
    case HAWSER_CRANE_TICKS:
        return state->progress.ticks;
    case HAWSER_CRANE_TIME_MS:
        return state->progress.time_ms;
    case HAWSER_CRANE_FINISHED:
        return state->progress.finished;
    case HAWSER_CRANE_CARRYING:
        return state->carrying;
    case HAWSER_CRANE_SEATED:
        return state->progress.stage;
    case HAWSER_CRANE_SCUFFS:
        return state->scuffs;
    case HAWSER_CRANE_STRIKES:
        return state->strikes;
    case HAWSER_CRANE_TROLLEY_X:
        return state->trolley_x;
    case HAWSER_CRANE_TROLLEY_V:
        return state->trolley_v;
    case HAWSER_CRANE_ROPE_LENGTH:
        return state->swing.length;
    case HAWSER_CRANE_HOIST_V:
        return state->hoist_v;
    case HAWSER_CRANE_THETA:
        return state->swing.theta;
    case HAWSER_CRANE_OMEGA:
        return state->swing.omega;
    case HAWSER_CRANE_WIND:
        return state->wind;
    case HAWSER_CRANE_LOAD_X:
        return crane_load(state, &crane->level).x;
    case HAWSER_CRANE_LOAD_Y:
        return crane_load(state, &crane->level).y;
    case HAWSER_CRANE_GOAL_X:
        return crane_goal(state, &crane->level).x;
    case HAWSER_CRANE_GOAL_Y:
        return crane_goal(state, &crane->level).y;
    case HAWSER_CRANE_REST:
        return instruments_read(state, &crane->level).rest;
    case HAWSER_CRANE_AMPLITUDE:
        return instruments_read(state, &crane->level).amplitude;
    }
    return NAN;
}

uint64_t hawser_crane_hash(const HawserCrane *crane)
{
    return crane ? game_hash(&crane->state, &crane->level) : 0;
}
