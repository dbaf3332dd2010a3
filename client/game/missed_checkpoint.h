/* Detects a racer who reaches the finish without having passed every checkpoint. */
#pragma once

#include "shared/sim/game.h"

/* All zero is ready to use. */
typedef struct {
    Pose pose; /* this and `progress` are of the last state that it saw */
    Progress progress;
    double until; /* when the notice ends */
} MissedCheckpoint;

/* Call it each frame with the player's own run. Returns the number, from 1, of the checkpoint to go
 * back for, while the racer is at the finish and for some seconds after. Otherwise 0. */
uint32_t missed_checkpoint_update(MissedCheckpoint *missed, const RunState *state, int seat,
                                  const Level *level, double now);
