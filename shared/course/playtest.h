/* Simulates a race course to find faults that show only in play. */
#pragma once

#include "shared/base/warnings.h"
#include "shared/sim/level.h"

/* Warns of a start inside the finish, and of each checkpoint whose respawn cannot be survived.
 * Its work is bounded, so on a very heavy course it leaves the later checkpoints untried. */
void playtest_level(const Level *level, Warnings *warnings);
