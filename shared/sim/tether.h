/* How the racer flies, on the rope or off it: the grappler, and what the kits add to it. */
#pragma once

#include "shared/sim/racer.h"

/* One substep, as if nothing were in the way. */
void tether_advance(Racer *racer, GrapplerInput input, const Tuning *tuning);

/* After collisions have had their say. `before` is the body as tether_advance found it. */
void tether_settle(Racer *racer, const Grappler *before, const Tuning *tuning);
