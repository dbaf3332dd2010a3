/* Trigonometry that gives the same bits everywhere, which libm's does not. Good to 1e-15 for
 * angles of a few turns. */
#pragma once

#include "shared/sim/vec.h"

/* (cos, sin) of an angle in radians. */
Vec2 trig_direction(double radians);
/* The same in degrees, and exact at every quarter turn. */
Vec2 trig_direction_degrees(double degrees);

double trig_atan(double slope);
/* The angle of `v` from +x, in -pi..pi; 0 for the zero vector. */
double trig_angle(Vec2 v);
