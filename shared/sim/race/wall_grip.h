/* Clinging to walls: sliding down, crawling up, and jumping off. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Once a tick, after ground_move_jump, which has first use of a press of jump. */
void wall_grip_update(Racer *racer, Input input, const Tuning *tuning, const ShapeCache *nearby);

/* Once a substep, before gravity acts. */
void wall_grip_hold(Racer *racer, Input input, const Tuning *tuning);
