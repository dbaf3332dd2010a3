/* Clock synchronisation: the client's two clocks, both in room ticks. Prediction runs ahead of the
 * server, so that inputs arrive in time. Interpolation runs behind it, so that there are snapshots
 * to draw between. */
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

/* The timestamp for an input packet, which the server echoes to measure the round trip. */
uint16_t clock_sync_stamp(double now);

/* Call it for every snapshot that arrives. */
void clock_sync_note(ClockSync *clock_sync, const Snapshot *snapshot);
/* Call it after each batch of snapshots, even an empty one. */
void clock_sync_update(ClockSync *clock_sync, double now);

/* How many lost packets in a row must be allowed for, to miss under 1% of the time. */
int clock_sync_losses_to_cover(const ClockSync *clock_sync);
/* In ticks: how early inputs should arrive, and how far back others are drawn. */
double clock_sync_margin(const ClockSync *clock_sync);
double clock_sync_delay(const ClockSync *clock_sync);
