/* The crane's coach, which tells a person at the keys what to press. */
#pragma once

#include "shared/sim/crane/crane.h"

/* To ease is to let go, because the load is coming down fast enough. */
typedef enum { HOIST_WAIT, HOIST_LIFT, HOIST_LOWER, HOIST_EASE } HoistAdvice;

typedef struct {
    int push; /* the trolley: -1, 0 or +1 */
    HoistAdvice hoist;
} Advice;

/* However lenient the level, it advises no faster a descent than the default tuning allows. */
Advice coach_advice(const Crane *crane, const Level *level);
