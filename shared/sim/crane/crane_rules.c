#include "shared/sim/game_rules.h"

static void start(RunState *state, const Level *level)
{
    crane_start(&state->crane, level);
}

static void step(RunState *state, RunInput input, const Level *level)
{
    const int hoist_seat = level_seats(level) - 1;
    crane_step(&state->crane, (Input){input.seats[0].move, input.seats[hoist_seat].reel, 0, 0},
               level);
}

static void serialize(RunState *state, const Level *level, StateStream *stream)
{
    crane_serialize(&state->crane, level, stream);
}

static Pose pose(const RunState *state, int seat, const Level *level)
{
    (void)seat;
    const Crane *crane = &state->crane;
    return (Pose){
        crane_load(crane, level), {crane->trolley_x, level->task.boom.y}, .attached = true};
}

static void blend(RunState *state, const RunState *next, double share, const Level *level)
{
    Crane *crane = &state->crane;
    const Crane *other = &next->crane;
    crane->trolley_x = lerp(crane->trolley_x, other->trolley_x, share);
    crane->trolley_v = lerp(crane->trolley_v, other->trolley_v, share);
    crane->hoist_v = lerp(crane->hoist_v, other->hoist_v, share);
    crane->swing.theta = lerp(crane->swing.theta, other->swing.theta, share);
    crane->swing.omega = lerp(crane->swing.omega, other->swing.omega, share);
    crane->swing.length =
        max_real(lerp(crane->swing.length, other->swing.length, share), level->task.rope_min / 4);
    crane->wind = lerp(crane->wind, other->wind, share);
    crane->blended_ticks = share * ((double)other->progress.ticks - crane->progress.ticks);
}

static uint32_t stage_count(const Level *level)
{
    return level->task.box_count;
}

static double distance_left(const RunState *state, const Level *level)
{
    const Crane *crane = &state->crane;
    const double carry = crane->carrying ? 0 : level->task.boom.max_x - level->task.boom.min_x;
    return vec_distance(crane_load(crane, level), crane_goal(crane, level)) + carry;
}

const GameRules crane_rules = {start, step, serialize, pose, blend, stage_count, distance_left};
