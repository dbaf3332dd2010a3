/* Lag trials: play over a simulated bad network and measure the outcome, for the tests and the
 * benchmark. They need a running Check suite. Network conditions are written as for --bad-link. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TERRIBLE_LINK "rtt=300,jitter=50,loss=20"
#define POOR_LINK "rtt=100,loss=5"
#define LOSSY_LINK "rtt=100,jitter=20,loss=30"

typedef struct {
    int runs;
    int exact; /* those with the time and the hash that their script gives offline */
    uint32_t corrections;
} ScriptTrial;

/* Each run has its own seed, and loses the network for a second at its own point of the course. */
ScriptTrial trial_script(const char *course, const char *room, const char *transport, int runs);

typedef struct {
    int disconnects; /* connections that failed, or that either end gave up for another */
    uint32_t reconnections, corrections;
    double loss; /* the share of snapshots that never came */
} EnduranceTrial;

/* Racers who press keys at random through a room's heats. Seeds count up from `seed`. */
EnduranceTrial trial_endurance(const char *transport, int connections, double seconds, int seed);

typedef struct {
    uint32_t entities;   /* of a rival between its start and its finish */
    double error_95;     /* units from where it truly was at the time shown */
    double delay_max;    /* seconds by which the time shown trailed the snapshots then arriving */
    double extrapolated; /* the share of frames */
} RivalTrial;

/* Racers drive the ace's route and watch each other, all under these conditions. */
RivalTrial trial_rivals(const char *course, const char *transport, int racers);

/* The worst distances from the target, in ticks, after the first five seconds. */
typedef struct {
    double lead;   /* of how early an input made at any moment would reach the server */
    double buffer; /* of the inputs in hand at each of the server's ticks, which loss also drains */
    uint32_t corrections;
} DriftTrial;

/* One racer, whose clock runs at `rate` times the server's. */
DriftTrial trial_drift(const char *transport, double rate, double seconds);
