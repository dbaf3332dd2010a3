/* The racer's running and jumping. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Once a tick. `pressed` is whether jump went down in this tick. */
void ground_move_jump(Racer *racer, const Tuning *tuning, bool pressed);

/* Whether a recent press of jump is still unused. */
bool ground_move_wants_jump(const Racer *racer, const Tuning *tuning);
/* Jumps now, from wherever the racer is. */
void ground_move_leap(Racer *racer, const Tuning *tuning);

/* Once a substep while on the ground, before gravity acts. A racer who is `tugged` by a team rope
 * has less grip. */
void ground_move_run(Racer *racer, const Tuning *tuning, double move_x, bool tugged);
