/* Says when ticks are due: at fixed deadlines, so that lateness never adds up. */
#pragma once

#include <stdint.h>

enum { CATCH_UP_TICKS = 15 };

typedef struct {
    double origin;
    uint64_t passed;  /* deadlines since the origin */
    uint64_t dropped; /* ticks given up after stalls */
} TickTimer;

/* How many ticks to run now. What a stall left beyond CATCH_UP_TICKS is dropped from the rooms'
 * clock, so that it costs no player anything. */
uint32_t tick_timer_take(TickTimer *tick_timer, double now);

double tick_timer_next_deadline(const TickTimer *tick_timer);

/* After a rest: forgets the ticks that were slept through, but for one. */
void tick_timer_resume(TickTimer *tick_timer, double now);
