/* Finds what bars the way of a crane's load, from the task's drawing alone. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/level.h"

/* Fails with the first box that has no way to go: a gap is too narrow, or a wall too high. It
 * judges a still ship, with no wind or swing, and takes a task that task_validate accepts. */
bool task_clearance_check(const Level *level, Error *error);
