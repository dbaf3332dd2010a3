/* What each game is to a learning agent: its actions, its observations and its score. */
#pragma once

#include "library/painter.h"
#include "shared/sim/crane/sensors.h"
#include "shared/sim/game.h"

#include <hawser/batch.h>

/* A score is in metres of the way; a second costs 1, and reaching a goal earns this. */
#define GOAL_SCORE 10.0

typedef struct {
    const char *name;
    float limit; /* the value is clipped to this, either way */
} ObservedColumn;

typedef struct {
    CraneSensors *sensors; /* owned; NULL in a race */
    Vec2 to_goal;          /* from a crane's spreader, as `measure` last found it */
    RunState state;
} ObservedRun;

typedef struct {
    const char *const *actions;
    const ObservedColumn *columns;
    int action_count, column_count;
    bool per_seat; /* each seat has those actions and columns; otherwise the run has them once */

    /* The actions may be beyond -1..1, but are not NaN. */
    RunInput (*input)(const float *actions, const Level *level);
    void (*step)(ObservedRun *run, RunInput input, const Level *level);
    void (*observe)(const ObservedRun *run, const Level *level, float *observation);
    /* Fills the columns that belong to the game. */
    void (*count)(const RunState *state, uint32_t counts[HAWSER_COUNT_COLUMNS]);
    /* The goals come in order, from 0: each box and its cell, or each gate. */
    uint32_t (*goals_reached)(const RunState *state);
    uint32_t (*goal_count)(const Level *level);
    Vec2 (*goal_at_rest)(const Level *level, uint32_t goal);
    /* Returns the metres to the next goal. Call it between stepping and observing. */
    double (*measure)(ObservedRun *run, const Level *level);
    double (*penalty_seconds)(const RunState *state, const Level *level);
    void (*draw)(Painter *painter, const RunState *state, const Level *level);
} Environment;

extern const Environment crane_environment, race_environment;
