/* A walled yard with every role and every kind of shape, which random play gets across. */
#pragma once

#include "tests/support/sketch.h"

/* `seed` scatters the obstacles. Release the result with level_destroy. */
Level yard_create(Kit kit, uint64_t seed);
/* The same, but of `bays` bays, each 30 long, where that has four. */
Level yard_of_length(Kit kit, uint64_t seed, int bays);
