#include "client/net/timing.h"

enum { LEAP_TICKS = TICK_HZ / 4, LATE_STREAK = 3, INPUT_EVERY = 2 };

static const double smoothing = 1.0 / 16;
static const double loss_smoothing = 1.0 / 128;
static const double drift_gain = 1e-4; /* learns a rate in about ten seconds */
static const double drift_max = 0.03;
static const double slew_max = 0.05;
static const double slew_per_tick = 0.03;

uint16_t timing_stamp(double now)
{
    return (uint16_t)(uint64_t)(now * 1000);
}

void timing_note(Timing *timing, const Snapshot *snapshot)
{
    if (snapshot->tick <= timing->newest) {
        timing->loss = greater(timing->loss - loss_smoothing, 0); /* overtaken, not lost */
        return;
    }
    const uint32_t gap = (snapshot->tick - timing->newest) / SNAPSHOT_EVERY;
    /* A longer gap is an outage, which no margin would cover. */
    for (uint32_t missed = 1; missed < gap && gap < 10; missed++)
        timing->loss = lerp(timing->loss, 1, loss_smoothing);
    timing->loss = lerp(timing->loss, 0, loss_smoothing);
    timing->newest = snapshot->tick;
    timing->fresh = true;
    timing->has_echo = snapshot->has_echo;
    timing->echo = snapshot->echo;
    timing->echo_age = snapshot->echo_age;
}

/* How many packets in a row must be allowed for, to miss under 1% of the time. */
static double losses_to_cover(const Timing *timing)
{
    int count = 1;
    for (double chance = timing->loss * timing->loss; chance > 0.01 && count < 4; count++)
        chance *= timing->loss;
    return count;
}

double timing_margin(const Timing *timing)
{
    return lesser(INPUT_EVERY * (1 + losses_to_cover(timing)) + 2 * timing->jitter, TICK_HZ / 2.0);
}

double timing_delay(const Timing *timing)
{
    const double delay = SNAPSHOT_EVERY * (1 + losses_to_cover(timing)) + 0.5 + 2 * timing->jitter;
    return lesser(delay, TICK_HZ / 2.0);
}

static void measure_arrival(Timing *timing, double now)
{
    const double error = timing->newest - now * TICK_HZ - timing->offset;
    timing->late_streak = error < -LEAP_TICKS ? timing->late_streak + 1 : 0;
    /* Nothing arrives early by chance, but only several late ones show that the server stalled. */
    if (!timing->running || error > LEAP_TICKS || timing->late_streak >= LATE_STREAK) {
        timing->offset += error;
        timing->late_streak = 0;
    } else if (timing->late_streak == 0) {
        timing->offset += error * smoothing;
        timing->drift = clamp(timing->drift + error * drift_gain, -drift_max, drift_max);
        timing->jitter = lerp(timing->jitter, fabs(error), smoothing / 2);
    }
}

static void measure_round_trip(Timing *timing, double now)
{
    const double since = (uint16_t)(timing_stamp(now) - timing->echo) * (TICK_HZ / 1000.0);
    const double sample = greater(since - timing->echo_age, 0);
    /* A freeze at either end gives a few huge samples, which say nothing about the path. */
    timing->rtt = timing->running
                      ? lerp(timing->rtt, lesser(sample, timing->rtt + LEAP_TICKS), smoothing)
                      : lesser(sample, TICK_HZ);
}

static void slew(SlewedClock *clock, double target, double elapsed)
{
    const double error = target - (clock->tick + elapsed);
    clock->waiting = error < (clock->waiting ? 0 : -LEAP_TICKS);
    if (clock->waiting)
        return;
    if (error > LEAP_TICKS || elapsed > LEAP_TICKS)
        clock->tick = greater(clock->tick, target);
    else
        clock->tick += elapsed * (1 + clamp(error * slew_per_tick, -slew_max, slew_max));
}

void timing_update(Timing *timing, double now)
{
    const double elapsed = (now - timing->updated) * TICK_HZ;
    timing->updated = now;
    if (timing->fresh) {
        timing->fresh = false;
        measure_arrival(timing, now);
        /* After a silence, the clocks stay stopped until it is clear what the server's reads. */
        if (timing->late_streak == 0)
            timing->heard = now;
        if (timing->has_echo)
            measure_round_trip(timing, now);
        timing->running |= timing->has_echo;
    }
    /* The server buffers no more than this, so playing on would only waste inputs. */
    if (!timing->running || (now - timing->heard) * TICK_HZ > INPUT_WINDOW)
        return;
    timing->offset += elapsed * timing->drift;
    const double passed = elapsed * (1 + timing->drift);
    const double arriving = now * TICK_HZ + timing->offset;
    slew(&timing->play, arriving + timing->rtt + timing_margin(timing), passed);
    slew(&timing->show, arriving - timing_delay(timing), passed);
}
