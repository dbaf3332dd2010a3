/* The racer's hook: what it would take, taking it, and letting go. */
#pragma once

#include "shared/sim/racer.h"

typedef struct {
    bool found;
    Vec2 point;
} HookTarget;

/* What the hook would take if it were fired now, with the aim of `input`. */
HookTarget hook_target(const Racer *racer, Input input, const Level *level);

/* Once a tick. A held hook keeps trying until something is in reach. */
void hook_update(Racer *racer, Input input, const Level *level);

/* Once a substep, after collisions. A solid in the way stalls the winch; it is never pulled
 * through. */
void hook_yield(Racer *racer, const Tuning *tuning);
