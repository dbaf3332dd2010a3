/* The fixed timestep: ticks are due at fixed deadlines, so that lateness never adds up. Also the
 * game clock that it runs on, which can be paused. */
#pragma once

#include <stdbool.h>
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

/* After the loop has slept: skips all but one of the ticks that have come due. */
void tick_timer_resume(TickTimer *tick_timer, double now);

/* Real time, less the pauses. All zero is a running clock. One thread may pause it while another
 * reads it; the reader may then see it go back by a hair. */
typedef struct {
    _Atomic double offset;    /* seconds spent paused */
    _Atomic double paused_at; /* on this clock; 0 while it runs */
} GameClock;

double game_clock_read(const GameClock *clock, double real_time);
bool game_clock_is_paused(const GameClock *clock);
void game_clock_set_paused(GameClock *clock, bool paused, double real_time);
