/* Clinging to walls: sliding down, crawling up, and jumping off. */
#pragma once

#include "shared/sim/race/racer_state.h"

/* Once a tick, after the legs have had their chance to use a jump. */
void wall_grip_update(Racer *racer, Input input, const Tuning *tuning, const ShapeCache *nearby);

/* Once a substep, before gravity acts. */
void wall_grip_hold(Racer *racer, Input input, const Tuning *tuning);
