/* An estimate of the worst CPU cost of one racer's tick on a level, and the limit on it. The unit
 * is one test of a bounding box or a corner, so the figure is the same on every machine. */
#pragma once

#include "shared/base/options.h"
#include "shared/sim/level.h"

#define ALLOW_HEAVY_FLAG "allow-heavy-courses"

enum { TICK_COST_MAX = 1000000 };

/* An estimate of the most expensive tick of a racer anywhere in `area`. */
double tick_cost_within(const Level *level, Bounds area);

/* Fails, naming the place, if a tick somewhere could cost more than `limit`. Its own work is
 * bounded, whatever the level. */
bool tick_cost_check(const Level *level, double limit, Error *error);

/* For the user's own files: the same with TICK_COST_MAX, unless heavy courses are allowed. */
bool tick_cost_check_own(const Level *level, Error *error);

/* The flag that allows them, in the whole process. */
Option heavy_courses_option(void);
bool heavy_courses_are_allowed(void);
