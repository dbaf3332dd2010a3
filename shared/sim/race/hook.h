/* The grappling hook: choosing a target, attaching to it and releasing it. */
#pragma once

#include "shared/sim/race/racer_state.h"

typedef struct {
    bool found;
    Vec2 point;
    PropIndex prop; /* whose centre `point` is, or NO_PROP; meaningful if found */
} HookTarget;

/* What the hook would attach to if it were fired now, with the aim of `input`. */
HookTarget hook_target(const Racer *racer, Input input, const Level *level);

/* Once a tick. A held hook keeps trying until something is in reach. `pressed` is whether its
 * button went down in this tick. */
void hook_update(Racer *racer, Input input, bool pressed, const Level *level);
