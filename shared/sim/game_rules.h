/* The table of functions that each game implements. game.h documents them. */
#pragma once

#include "shared/sim/run_state.h"

typedef struct {
    void (*start)(RunState *state, const Level *level);
    void (*step)(RunState *state, RunInput input, const Level *level);
    void (*serialize)(RunState *state, const Level *level,
                      StateStream *stream); /* all but `progress` */
    Pose (*pose)(const RunState *state, int seat, const Level *level);
    void (*blend)(RunState *state, const RunState *next, double share, const Level *level);
    uint32_t (*stage_count)(const Level *level);
    double (*distance_left)(const RunState *state, const Level *level);
} GameRules;

extern const GameRules race_rules, crane_rules;
