#include "server/pacer.h"

#include "shared/sim/ticks.h"

uint32_t pacer_take(Pacer *pacer, double now)
{
    const uint64_t passed = (uint64_t)((now - pacer->origin) * TICK_HZ);
    const uint64_t due = passed - pacer->passed;
    pacer->passed = passed;
    if (due <= CATCH_UP_TICKS)
        return (uint32_t)due;
    pacer->dropped += due - CATCH_UP_TICKS;
    return CATCH_UP_TICKS;
}

double pacer_next_deadline(const Pacer *pacer)
{
    return pacer->origin + (double)(pacer->passed + 1) * TICK_SECONDS;
}

void pacer_resume(Pacer *pacer, double now)
{
    const uint64_t passed = (uint64_t)((now - pacer->origin) * TICK_HZ);
    if (passed > pacer->passed)
        pacer->passed = passed - 1;
}
