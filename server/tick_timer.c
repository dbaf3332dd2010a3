#include "server/tick_timer.h"

#include "shared/sim/ticks.h"

uint32_t tick_timer_take(TickTimer *tick_timer, double now)
{
    const uint64_t passed = (uint64_t)((now - tick_timer->origin) * TICK_HZ);
    const uint64_t due = passed - tick_timer->passed;
    tick_timer->passed = passed;
    if (due <= CATCH_UP_TICKS)
        return (uint32_t)due;
    tick_timer->dropped += due - CATCH_UP_TICKS;
    return CATCH_UP_TICKS;
}

double tick_timer_next_deadline(const TickTimer *tick_timer)
{
    return tick_timer->origin + (double)(tick_timer->passed + 1) * TICK_SECONDS;
}

void tick_timer_resume(TickTimer *tick_timer, double now)
{
    const uint64_t passed = (uint64_t)((now - tick_timer->origin) * TICK_HZ);
    if (passed > tick_timer->passed)
        tick_timer->passed = passed - 1;
}

double game_clock_read(const GameClock *clock, double real_time)
{
    const double paused_at = clock->paused_at;
    return paused_at != 0 ? paused_at : real_time - clock->offset;
}

bool game_clock_is_paused(const GameClock *clock)
{
    return clock->paused_at != 0;
}

void game_clock_set_paused(GameClock *clock, bool paused, double real_time)
{
    const double now = game_clock_read(clock, real_time);
    if (!paused && game_clock_is_paused(clock))
        clock->offset = real_time - now;
    clock->paused_at = paused ? now : 0;
}
