/* A client's two clocks, both in room ticks. It plays ahead of the server, so that its inputs
 * arrive in time, and shows others behind it, so that it has snapshots to draw between. */
#pragma once

#include "protocol/codec/message.h"

typedef struct {
    double tick;
    bool waiting; /* far ahead, and standing still until its target catches up */
} SlewedClock;

typedef struct {
    bool running; /* from the first echo on */
    SlewedClock predicted, interpolated;

    double offset; /* the tick of a snapshot arriving now, less our time in ticks */
    double drift;  /* how much faster the server's clock runs than ours: 0.01 is 1% */
    double jitter; /* ticks: the mean deviation of arrivals */
    double rtt;    /* ticks */
    double loss;
    int late_streak;

    uint32_t newest; /* the newest snapshot's tick */
    bool fresh, has_echo;
    uint16_t echo;
    uint8_t echo_age;
    double heard, updated; /* seconds */
} ClockSync;

uint16_t clock_sync_stamp(double now);

/* For every snapshot. */
void clock_sync_note(ClockSync *clock_sync, const Snapshot *snapshot);
/* After each batch of them, which may be empty. */
void clock_sync_update(ClockSync *clock_sync, double now);

/* In ticks: how early inputs should arrive, and how far back others are drawn. */
double clock_sync_margin(const ClockSync *clock_sync);
double clock_sync_delay(const ClockSync *clock_sync);
