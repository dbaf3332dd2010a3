/* The crane's collisions. A load that hits something stops, and latches, seats or strikes. */
#pragma once

#include "shared/sim/crane/site.h"

/* After a substep that began at `before`, with the load clear of everything. */
void contact_resolve(Crane *crane, const Crane *before, const Level *level);

/* In place of a substep's swing, while the load rests at `load`: it stays put until the rope lifts
 * it. */
void contact_rest(Crane *crane, Vec2 load, const Level *level);
