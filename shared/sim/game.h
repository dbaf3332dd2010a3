/* The game interface: the server, prediction, replays and bots step a run through it. The level's
 * kit decides which game it is. */
#pragma once

#include "shared/sim/run_state.h"
#include "shared/sim/ticks.h"

void game_start(RunState *state, const Level *level);
/* One tick. A finished state never changes. */
void game_step(RunState *state, RunInput input, const Level *level);

/* Covers every field, so states with equal hashes behave the same from then on. */
uint64_t game_hash(const RunState *state, const Level *level);

/* Returns the size written, or 0 if it does not fit. `coarse` is explained in state_stream.h. */
size_t game_save(const RunState *state, const Level *level, bool coarse, uint8_t *out, size_t size);
/* Fails, leaving `state` alone, unless the bytes are one whole state of this level. */
bool game_load(RunState *state, const Level *level, bool coarse, const uint8_t *in, size_t size);

/* Of one seat's racer. A crane has the same for both seats. */
Pose game_pose(const RunState *state, int seat, const Level *level);

/* Interpolation for drawing: moves `state` by `share` of the way to the later state `next`. */
void game_blend(RunState *state, const RunState *next, double share, const Level *level);

/* The number of checkpoints or boxes, which is the highest `progress.stage`. */
uint32_t game_stage_count(const Level *level);
/* Metres to the next stage: it ranks unfinished runs at the same stage. */
double game_distance_left(const RunState *state, const Level *level);
