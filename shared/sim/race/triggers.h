/* What a course does to the racers who touch it: checkpoints, the finish and hazards. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Where a seat's racer begins a run. */
Vec2 seat_start(const Level *level, int seat);

/* Once a substep, after the racers have moved. A gate counts once every racer has passed it.
 * Returns false if the run must go back to its spawn. */
bool triggers_meet(Race *race, const Level *level, const Substep *substep);
