#include "shared/sim/game_rules.h"
#include "shared/sim/race/carrying.h"

static void start(RunState *state, const Level *level)
{
    race_start(&state->race, level);
}

static void step(RunState *state, RunInput input, const Level *level)
{
    race_step(&state->race, input, level);
}

static void serialize(RunState *state, const Level *level, StateStream *stream)
{
    race_serialize(&state->race, level, stream);
}

static Pose pose(const RunState *state, int seat, const Level *level)
{
    (void)level;
    const Racer *racer = &state->race.racers[seat];
    return (Pose){racer->body.pos, racer->body.anchor, racer->body.attached, racer->facing_left,
                  state->race.respawns + state->race.passages[seat]};
}

static void blend(RunState *state, const RunState *next, double share, const Level *level)
{
    Race *race = &state->race;
    if (race->respawns != next->race.respawns)
        return;
    for (int seat = 0; seat < level_seats(level); seat++) {
        if (race->passages[seat] != next->race.passages[seat])
            continue;
        Grappler *body = &race->racers[seat].body;
        const Grappler *later = &next->race.racers[seat].body;
        body->pos = vec_lerp(body->pos, later->pos, share);
        body->vel = vec_lerp(body->vel, later->vel, share);
        if (body->attached && later->attached)
            body->rope_length = lerp(body->rope_length, later->rope_length, share);
    }
    carrying_blend(race, &next->race, share, level);
    props_blend(&race->props, &next->race.props, share, &level->layout);
    for (Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++)
        if (racer->rope.held != NO_BODY)
            racer->body.anchor = race_body_pos(race, racer->rope.held);
}

static uint32_t stage_count(const Level *level)
{
    return level->geometry.checkpoint_count;
}

static double distance_left(const RunState *state, const Level *level)
{
    const Vec2 gate = bounds_centre(level->geometry.gates[state->progress.stage]);
    double farthest = 0;
    for (int seat = 0; seat < level_seats(level); seat++)
        farthest = max_real(farthest, vec_distance(state->race.racers[seat].body.pos, gate));
    return farthest;
}

const GameRules race_rules = {start, step, serialize, pose, blend, stage_count, distance_left};
