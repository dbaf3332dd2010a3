/* A drawn crane task with something of everything, and a careless operator for it. Needs no Check.
 * A pinned hash depends on both. */
#pragma once

#include "shared/sim/crane/crane.h"
#include "tests/support/masher.h"

/* A stack, a slope, a wall, an overhang, a keep-out zone, gusts, and a hold in a ship that heaves
 * and rolls. The seed varies their sizes. Release it with level_destroy. */
Level wharf_create(Kit kit, uint64_t seed);

/* Works at the task, but for one spell in four leaves the levers to `masher`. */
Input wharf_input(const Crane *crane, const Level *level, Masher *masher);
