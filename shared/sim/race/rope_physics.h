/* The racer's motion in the air, on the rope or off it. It adds the kits' elastic and retracting
 * ropes to the grappler. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Integrates one substep, ignoring collisions. */
void rope_physics_advance(Racer *racer, GrapplerInput input, const Tuning *tuning);

/* Enforces the rope's length again after collisions. `before` is the body as rope_physics_advance
 * found it. */
void rope_physics_settle(Racer *racer, const Grappler *before, const Tuning *tuning);
