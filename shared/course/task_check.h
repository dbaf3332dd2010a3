/* Finds what makes a crane's task impossible, from its drawing alone. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/level.h"

/* Fails with the first such fault, by box: what is out of the boom's or the rope's reach, a gap
 * that is too narrow, or a wall that is too high. It judges a still ship, with no wind or swing. */
bool task_check(const Level *level, Error *error);
