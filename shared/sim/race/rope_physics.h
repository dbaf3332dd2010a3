/* How the racer flies, on the rope or off it: the grappler, and what the kits add to it. */
#pragma once

#include "shared/sim/race/racer_state.h"

/* One substep, as if nothing were in the way. */
void rope_physics_advance(Racer *racer, GrapplerInput input, const Tuning *tuning);

/* After collisions have had their say. `before` is the body as rope_physics_advance found it. */
void rope_physics_settle(Racer *racer, const Grappler *before, const Tuning *tuning);
