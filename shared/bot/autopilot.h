/* The crane's bot. It operates the crane through the same two inputs as a person. */
#pragma once

#include "shared/bot/input_shaper.h"
#include "shared/bot/solver.h"
#include "shared/sim/crane/crane.h"

/* It holds no pointers. To start one, set `skill` and zero the rest. */
typedef struct {
    Skill skill; /* every skill lands clean; the lesser ones take their time */
    bool travelling, landing;
    ShapedMove move;
    double station; /* where the move began */
    uint32_t travel_ticks;
    Pendulum expected; /* the swing that the move alone makes */
} Autopilot;

/* Call it once for each tick of a run, in order. It can take over from any state. */
Input autopilot_next(Autopilot *autopilot, const Crane *crane, const Level *level);

/* The coach, for a person at the controls: which way to push the trolley now, -1, 0 or +1. */
int autopilot_advice(const Crane *crane, const Level *level);
