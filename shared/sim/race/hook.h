/* The grappling hook: choosing a target, attaching to it and releasing it. */
#pragma once

#include "shared/sim/race/race_state.h"

typedef struct {
    bool found;
    Vec2 point;
    BodyId body;  /* whose centre `point` is, or NO_BODY; meaningful if found */
    uint8_t part; /* as a Rope's */
} HookTarget;

/* How far away it can take something. */
double hook_reach(const Tuning *tuning);

/* What the hook would attach to if it were fired now, with the aim of `input`. */
HookTarget hook_target(const Race *race, int seat, Input input, const Level *level);

/* Once a tick. A held hook keeps trying until something is in reach. `pressed` is whether its
 * button went down in this tick. */
void hook_update(Race *race, int seat, Input input, bool pressed, const Level *level);
