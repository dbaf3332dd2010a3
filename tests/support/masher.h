/* A seeded player with no plan. It holds each control for a while, as a person does, and favours
 * the right, so that it gets somewhere. A seed gives the same inputs on every machine. */
#pragma once

#include "shared/sim/input.h"
#include "shared/sim/random.h"

typedef struct {
    Random random;
    Input held;
} Masher;

Masher masher_create(uint64_t seed);
/* The next tick's input. */
Input masher_next(Masher *masher);
