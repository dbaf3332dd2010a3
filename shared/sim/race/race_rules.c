#include "shared/sim/game_rules.h"

static void start(RunState *state, const Level *level)
{
    racer_start(&state->racer, level);
}

static void step(RunState *state, Input input, const Level *level)
{
    racer_step(&state->racer, input, level);
}

static void serialize(RunState *state, const Level *level, StateStream *stream)
{
    racer_serialize(&state->racer, level, stream);
}

static Pose pose(const RunState *state, const Level *level)
{
    (void)level;
    const Racer *racer = &state->racer;
    return (Pose){racer->body.pos, racer->body.anchor, racer->body.attached, racer->facing_left,
                  racer->respawns};
}

static void blend(RunState *state, const RunState *next, double share, const Level *level)
{
    if (state->racer.respawns != next->racer.respawns)
        return;
    Grappler *body = &state->racer.body;
    const Grappler *later = &next->racer.body;
    body->pos = vec_lerp(body->pos, later->pos, share);
    body->vel = vec_lerp(body->vel, later->vel, share);
    if (body->attached && later->attached)
        body->rope_length = lerp(body->rope_length, later->rope_length, share);
    Racer *racer = &state->racer;
    props_blend(&racer->props, &next->racer.props, share, &level->layout);
    if (racer->rope.prop != NO_PROP)
        body->anchor = racer->props.bodies[racer->rope.prop].pos;
}

static uint32_t stage_count(const Level *level)
{
    return level->geometry.checkpoint_count;
}

static double distance_left(const RunState *state, const Level *level)
{
    return vec_distance(state->racer.body.pos,
                        bounds_centre(level->geometry.gates[state->progress.stage]));
}

const GameRules race_rules = {start, step, serialize, pose, blend, stage_count, distance_left};
