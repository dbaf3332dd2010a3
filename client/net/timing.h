/* A client's two clocks, both in room ticks. It plays ahead of the server, so that its inputs
 * arrive in time, and shows others behind it, so that it has snapshots to draw between. */
#pragma once

#include "protocol/message.h"

typedef struct {
    double tick;
    bool waiting; /* far ahead, and standing still until its target catches up */
} SlewedClock;

typedef struct {
    bool running; /* from the first echo on */
    SlewedClock play, show;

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
} Timing;

uint16_t timing_stamp(double now);

/* For every snapshot. */
void timing_note(Timing *timing, const Snapshot *snapshot);
/* After each batch of them, which may be empty. */
void timing_update(Timing *timing, double now);

/* In ticks: how early inputs should arrive, and how far back others are drawn. */
double timing_margin(const Timing *timing);
double timing_delay(const Timing *timing);
