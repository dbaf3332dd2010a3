/* The wind that pushes the crane's load. */
#pragma once

#include "shared/sim/level.h"

#include <stdint.h>

enum { CALM_BOXES = 2 };

/* The acceleration, `ticks` after it began to rise. The seed picks its direction, how long it takes
 * to rise, and the pace of its lulls. */
double wind_at(const CraneTuning *tuning, uint32_t ticks);

/* The same with the task's delay and gusts, `ticks` after its calm boxes were seated. */
double wind_in_task(const Level *level, uint32_t ticks);
