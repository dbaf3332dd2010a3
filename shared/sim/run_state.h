/* The state of a run, in either game. */
#pragma once

#include "shared/sim/crane/crane.h"
#include "shared/sim/race/race.h"

/* It holds no pointers, so `=` saves and restores it. `progress` is valid whatever the game. */
typedef union {
    Progress progress;
    Race race;
    Crane crane;
} RunState;

/* The part of a run's state that is needed to draw another player. */
typedef struct {
    Vec2 pos;
    Vec2 anchor; /* the rope's far end, while attached */
    bool attached, facing_left;
    uint32_t teleports; /* rises when `pos` jumps, as at a respawn: do not interpolate then */
} Pose;
