/* Where a racer can stand, and where a leap would end: a bot's estimates, which ignore ropes. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Whether there is ground within `depth` below the point, with no hazard before it. */
bool footing_below(const Level *level, Vec2 point, double depth);
/* Whether something too steep to walk up is within `range` of a racer. `way` is -1 or 1. */
bool footing_wall_ahead(const Level *level, Vec2 pos, double way, double range);

/* The steering, from -1 to 1, that brings a racer to rest at `x`. */
double footing_steer(const Racer *racer, double x);

double footing_jump_height(const Tuning *tuning);
/* Whether a racer in the air who steers for `x` lands on safe ground, and where. */
bool footing_lands(const Level *level, Vec2 pos, Vec2 vel, double x, Vec2 *landing);
