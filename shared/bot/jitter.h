/* The jitter trial: how well a lone racer's route bears a person's loose timing. Each trial moves
 * every change of input at random by up to 80 ms either way, and keeps their order. A leg runs from
 * the start or a checkpoint to the next gate. */
#pragma once

#include "shared/bot/route.h"

enum { JITTER_MS = 80, JITTER_TRIALS = 20 };

/* Shares of all the legs of all the trials, 0..1. */
typedef struct {
    /* For a player who watches and corrects. The leg is cut into stretches of 2 s or more, which
     * end where the route has a foothold or a rope. Each starts from the route's own state. All
     * must end with no respawn, within 10 m of the route, and able to land or hook something by
     * holding one input. */
    double corrected;
    /* With no correction: from the route's state at one gate to the next gate, with no respawn,
     * and at most 2 s late. */
    double blind;
} JitterSurvival;

/* `route` finishes. The trials are seeded, so the result is the same on every machine. */
JitterSurvival jitter_trial(const Level *level, const Route *route);

/* The least `corrected` share for a novice's route on a course of `difficulty`, 1 to 5. */
double jitter_survival_needed(int difficulty);
