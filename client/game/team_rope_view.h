/* What a team's ropes are doing, for drawing and for sound. Rope `index` joins that seat to the
 * next. */
#pragma once

#include "shared/sim/race/team_rope.h"

/* It allows for a state that is blended between two ticks. */
bool team_rope_is_taut(const Race *race, int index);
/* How fast its racers are taking up rope, in m/s. */
double team_rope_parting_speed(const Race *race, int index);
/* The unit vector along it from the racer at `end`, 0 or 1. */
Vec2 team_rope_way(const Race *race, int index, int end);
