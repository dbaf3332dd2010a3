#include "client/net/clock_sync.h"

enum { LEAP_TICKS = TICK_HZ / 4, LATE_STREAK = 3, INPUT_EVERY = 2 };

static const double smoothing = 1.0 / 16;
static const double loss_smoothing = 1.0 / 128;
static const double drift_gain = 1e-4; /* learns a rate in about ten seconds */
static const double drift_max = 0.03;
static const double slew_max = 0.05;
static const double slew_per_tick = 0.03;

uint16_t clock_sync_stamp(double now)
{
    return (uint16_t)(uint64_t)(now * 1000);
}

void clock_sync_note(ClockSync *clock_sync, const Snapshot *snapshot)
{
    if (snapshot->tick <= clock_sync->newest) {
        clock_sync->loss = max_real(clock_sync->loss - loss_smoothing, 0); /* overtaken, not lost */
        return;
    }
    const uint32_t gap = (snapshot->tick - clock_sync->newest) / SNAPSHOT_EVERY;
    /* A longer gap is an outage, which no margin would cover. */
    for (uint32_t missed = 1; missed < gap && gap < 10; missed++)
        clock_sync->loss = lerp(clock_sync->loss, 1, loss_smoothing);
    clock_sync->loss = lerp(clock_sync->loss, 0, loss_smoothing);
    clock_sync->newest = snapshot->tick;
    clock_sync->fresh = true;
    clock_sync->has_echo = snapshot->has_echo;
    clock_sync->echo = snapshot->echo;
    clock_sync->echo_age = snapshot->echo_age;
}

int clock_sync_losses_to_cover(const ClockSync *clock_sync)
{
    int count = 1;
    for (double chance = clock_sync->loss * clock_sync->loss; chance > 0.01 && count < 4; count++)
        chance *= clock_sync->loss;
    return count;
}

double clock_sync_margin(const ClockSync *clock_sync)
{
    return min_real(INPUT_EVERY * (1 + clock_sync_losses_to_cover(clock_sync)) +
                        2 * clock_sync->jitter,
                    TICK_HZ / 2.0);
}

double clock_sync_delay(const ClockSync *clock_sync)
{
    const double delay = SNAPSHOT_EVERY * (1 + clock_sync_losses_to_cover(clock_sync)) + 0.5 +
                         2 * clock_sync->jitter;
    return min_real(delay, TICK_HZ / 2.0);
}

static void measure_arrival(ClockSync *clock_sync, double now)
{
    const double error = clock_sync->newest - now * TICK_HZ - clock_sync->offset;
    clock_sync->late_streak = error < -LEAP_TICKS ? clock_sync->late_streak + 1 : 0;
    /* Nothing arrives early by chance, but only several late ones show that the server stalled. */
    if (!clock_sync->running || error > LEAP_TICKS || clock_sync->late_streak >= LATE_STREAK) {
        clock_sync->offset += error;
        clock_sync->late_streak = 0;
    } else if (clock_sync->late_streak == 0) {
        clock_sync->offset += error * smoothing;
        clock_sync->drift = clamp(clock_sync->drift + error * drift_gain, -drift_max, drift_max);
        clock_sync->jitter = lerp(clock_sync->jitter, fabs(error), smoothing / 2);
    }
}

static void measure_round_trip(ClockSync *clock_sync, double now)
{
    const double since = (uint16_t)(clock_sync_stamp(now) - clock_sync->echo) * (TICK_HZ / 1000.0);
    const double sample = max_real(since - clock_sync->echo_age, 0);
    /* A freeze at either end gives a few huge samples, which say nothing about the path. */
    clock_sync->rtt =
        clock_sync->running
            ? lerp(clock_sync->rtt, min_real(sample, clock_sync->rtt + LEAP_TICKS), smoothing)
            : min_real(sample, TICK_HZ);
}

static void slew(SlewedClock *clock, double target, double elapsed)
{
    const double error = target - (clock->tick + elapsed);
    clock->waiting = error < (clock->waiting ? 0 : -LEAP_TICKS);
    if (clock->waiting)
        return;
    if (error > LEAP_TICKS || elapsed > LEAP_TICKS)
        clock->tick = max_real(clock->tick, target);
    else
        clock->tick += elapsed * (1 + clamp(error * slew_per_tick, -slew_max, slew_max));
}

void clock_sync_update(ClockSync *clock_sync, double now)
{
    const double elapsed = (now - clock_sync->updated) * TICK_HZ;
    clock_sync->updated = now;
    if (clock_sync->fresh) {
        clock_sync->fresh = false;
        measure_arrival(clock_sync, now);
        /* After a silence, the clocks stay stopped until it is clear what the server's reads. */
        if (clock_sync->late_streak == 0)
            clock_sync->heard = now;
        if (clock_sync->has_echo)
            measure_round_trip(clock_sync, now);
        clock_sync->running |= clock_sync->has_echo;
    }
    /* The server buffers no more than this, so playing on would only waste inputs. */
    if (!clock_sync->running || (now - clock_sync->heard) * TICK_HZ > INPUT_WINDOW)
        return;
    clock_sync->offset += elapsed * clock_sync->drift;
    const double passed = elapsed * (1 + clock_sync->drift);
    const double arriving = now * TICK_HZ + clock_sync->offset;
    slew(&clock_sync->predicted, arriving + clock_sync->rtt + clock_sync_margin(clock_sync),
         passed);
    slew(&clock_sync->interpolated, arriving - clock_sync_delay(clock_sync), passed);
}
