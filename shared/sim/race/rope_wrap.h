/* Rope wrapping: the rope catches on corners, and comes free on the way back. Beyond WRAPS_MAX
 * corners it passes through the rest. */
#pragma once

#include "shared/sim/race/racer_state.h"

/* Once a substep, after the racer has moved from `from`. `nearby` need not cover the rope, but is
 * quicker if it does. */
void rope_wrap_update(Racer *racer, Vec2 from, const ShapeCache *nearby);

/* Metres of rope between the hook and the grappler's anchor. */
double rope_wrap_length(const Racer *racer);
