/* Clinging to walls: sliding down, crawling up, and jumping off. */
#pragma once

#include "shared/sim/racer.h"

/* Once a tick, after the legs have had their chance to use a jump. */
void grip_update(Racer *racer, Input input, const Tuning *tuning, const Nearby *nearby);

/* Once a substep, before gravity acts. */
void grip_hold(Racer *racer, Input input, const Tuning *tuning);
