/* The shotgun, which propels the racer: with an impulse on the rope, and a dash off it. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Once a tick. It pushes away from the aim, or without one the way that the racer faces. */
void shotgun_update(Racer *racer, Input input, const Tuning *tuning);

/* Once a substep. During a dash it moves the racer, as if nothing were in the way, and returns
 * true: nothing else may act on it then. */
bool shotgun_dash(Racer *racer);
