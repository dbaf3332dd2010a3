/* The racer's running and jumping. */
#pragma once

#include "shared/sim/racer.h"

/* Once a tick. `pressed` is whether jump went down in this tick. */
void legs_jump(Racer *racer, const Tuning *tuning, bool pressed);

/* Once a substep while on the ground, before gravity acts. */
void legs_run(Racer *racer, const Tuning *tuning, double move_x);
