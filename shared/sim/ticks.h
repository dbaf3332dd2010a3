/* The simulation's fixed time step, and conversions to and from ticks. */
#pragma once

#include <math.h>
#include <stdint.h>

enum { TICK_HZ = 60, SUBSTEPS = 4, SUBSTEP_HZ = TICK_HZ * SUBSTEPS };

#define TICK_SECONDS (1.0 / TICK_HZ)
#define SUBSTEP_SECONDS (1.0 / SUBSTEP_HZ)

/* To the nearest tick; `seconds` is not negative. */
static inline uint32_t ticks_in(double seconds)
{
    return (uint32_t)(seconds * TICK_HZ + 0.5);
}

/* To the nearest millisecond. */
static inline uint32_t substeps_to_ms(uint64_t substeps)
{
    return (uint32_t)((substeps * 1000 + SUBSTEP_HZ / 2) / SUBSTEP_HZ);
}
