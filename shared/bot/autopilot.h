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

/* To ease is to let go, because the load is coming down fast enough. */
typedef enum { HOIST_WAIT, HOIST_LIFT, HOIST_LOWER, HOIST_EASE } HoistAdvice;

typedef struct {
    int push; /* the trolley: -1, 0 or +1 */
    HoistAdvice hoist;
} Advice;

/* The coach, for a person at the keys. However lenient the level, it advises no faster a descent
 * than the default tuning allows. */
Advice autopilot_advice(const Crane *crane, const Level *level);
