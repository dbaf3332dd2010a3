/* Which levels Hawser 0.1.0 can read. */
#pragma once

#include "shared/sim/level.h"

/* It lists what that release knows, and so needs no change when levels gain anything. */
bool first_release_can_read(const Level *level);
