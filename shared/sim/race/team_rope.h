/* The ropes between a team's neighbouring seats: their winches, and the corners that they catch on.
 * body_solver.c does their pulling. */
#pragma once

#include "shared/sim/race/constraints.h"
#include "shared/sim/race/race_state.h"

static inline int team_rope_count(const Level *level)
{
    return level->tuning.team_rope > 0 ? level_seats(level) - 1 : 0;
}

/* Makes each straight and of full length. */
void team_ropes_start(Race *race, const Level *level);
void team_ropes_serialize(Race *race, const Level *level, StateStream *stream);

/* Once the racers have gathered theirs: finds the shapes that the ropes may meet in this tick. */
void team_ropes_gather_shapes(const Race *race, const Level *level, Substep *substep);

/* The metres of rope number `index` that its two racers take up, round its corners. */
double team_rope_span(const Race *race, int index);

/* Once a substep, before the solver. A racer who is not on a hook, or who holds on, reels the ropes
 * on both sides. A rope that hangs loose, or whose racers both stand, pays itself out again. */
void team_ropes_reel(Race *race, const RunInput *input, const Level *level, Substep *substep);
/* `ends` are the bodies of the rope's two seats. */
Constraint team_rope_constraint(const Race *race, int index, const Substep *substep,
                                const ConstraintBody ends[2]);
/* Once a substep, after the solver. Where that left a rope too long its winch stalls, or else its
 * racers stay where they were. Then the ropes catch on corners, and come free. */
void team_ropes_settle(Race *race, const Level *level, const Substep *substep);
