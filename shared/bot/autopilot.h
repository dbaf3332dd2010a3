/* The crane's bot. It operates the crane through the same two inputs as a person. */
#pragma once

#include "shared/bot/crane_move.h"
#include "shared/bot/solver.h"
#include "shared/sim/crane/crane.h"

/* It holds no pointers. To start one, set `skill` and zero the rest. */
typedef struct {
    /* Every skill lands clean. Only the ace hoists while it travels, and the lesser ones take their
     * time. */
    Skill skill;
    uint32_t errand; /* which box it is fetching or carrying; 0 until it has looked */
    Leg leg;
    double slack;       /* metres to either side, on the way down to the goal */
    double least_slack; /* the same, or on the way up from here if that is less */
    double station;     /* where to keep the load while it is not travelling */
    bool travelling, landing;
    CraneMove move;
    uint32_t survey_in; /* ticks until it may look for its way again */
    uint32_t waited;    /* ticks spent over the goal */
    double wind;        /* of the tick before */
} Autopilot;

/* Call it once for each tick of a run, in order. It can take over from any state. */
Input autopilot_next(Autopilot *autopilot, const Crane *crane, const Level *level);
