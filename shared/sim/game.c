#include "shared/sim/game.h"

#include "shared/sim/game_rules.h"

static const GameRules *rules_of(const Level *level)
{
    static const GameRules *const rules[GAME_COUNT] = {
        [GAME_RACE] = &race_rules, [GAME_CRANE] = &crane_rules};
    return rules[kit_game(level->kit)];
}

void game_start(RunState *state, const Level *level)
{
    rules_of(level)->start(state, level);
}

void game_step(RunState *state, RunInput input, const Level *level)
{
    rules_of(level)->step(state, input, level);
}

/* Only a reader changes `state`, which is why hashing and saving may cast their const away. */
static void serialize(RunState *state, const Level *level, StateStream *stream)
{
    Progress *progress = &state->progress;
    stream_count(stream, &progress->ticks, UINT32_MAX);
    stream_count(stream, &progress->time_ms, UINT32_MAX);
    stream_count(stream, &progress->stage, game_stage_count(level));
    stream_count(stream, &progress->split_ms, UINT32_MAX);
    stream_bool(stream, &progress->finished);
    rules_of(level)->serialize(state, level, stream);
}

uint64_t game_hash(const RunState *state, const Level *level)
{
    StateStream stream = stream_hasher();
    serialize((RunState *)state, level, &stream);
    return stream.hash;
}

size_t game_save(const RunState *state, const Level *level, bool coarse, uint8_t *out, size_t size)
{
    StateStream stream = stream_writer(out, size);
    stream.coarse = coarse;
    serialize((RunState *)state, level, &stream);
    return stream.failed ? 0 : stream.used;
}

bool game_load(RunState *state, const Level *level, bool coarse, const uint8_t *in, size_t size)
{
    RunState loaded;
    game_start(&loaded, level);
    StateStream stream = stream_reader(in, size);
    stream.coarse = coarse;
    serialize(&loaded, level, &stream);
    if (stream.failed || stream.used != size)
        return false;
    *state = loaded;
    return true;
}

Pose game_pose(const RunState *state, int seat, const Level *level)
{
    return rules_of(level)->pose(state, seat, level);
}

void game_blend(RunState *state, const RunState *next, double share, const Level *level)
{
    Progress *progress = &state->progress;
    if (next->progress.time_ms > progress->time_ms)
        progress->time_ms =
            (uint32_t)lerp(progress->time_ms, next->progress.time_ms, clamp(share, 0, 1));
    rules_of(level)->blend(state, next, share, level);
}

uint32_t game_stage_count(const Level *level)
{
    return rules_of(level)->stage_count(level);
}

double game_distance_left(const RunState *state, const Level *level)
{
    return rules_of(level)->distance_left(state, level);
}
