/* The crane's collisions. A load that hits something stops, and latches, seats or strikes. */
#pragma once

#include "shared/sim/crane/site.h"

/* Where a substep began. It is much cheaper to keep than a whole Crane. */
typedef struct {
    double trolley_x;
    Pendulum swing;
} CranePosition;

/* After a substep that began at `before`, with the load clear of everything. */
void contact_resolve(Crane *crane, const CranePosition *before, const Level *level);

/* In place of a substep's swing, while the load rests where it did `before`: it stays put until the
 * rope lifts it. */
void contact_rest(Crane *crane, const CranePosition *before, const Level *level);
