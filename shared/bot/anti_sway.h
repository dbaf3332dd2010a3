/* The feedback that calms a crane's load, which the autopilot and the coach share. The trolley's
 * speed is the swing's rate times the sum of two terms: POSITION_GAIN times the way that it has to
 * go, and the damping. Together they put the loop's three poles near critical damping. */
#pragma once

#include "shared/sim/crane/crane_state.h"

#define POSITION_GAIN 0.3

/* The acceleration that the trolley can count on, whatever the load does. */
double anti_sway_accel(const Crane *crane, const Level *level);

/* `swing` is the unwanted one, in metres: how far the load is aside, and its speed over the swing's
 * rate. The result's x is the damping now, and its y that of a quarter swing later. */
Vec2 anti_sway_damping(const Crane *crane, const Level *level, Vec2 swing);
