/* The crane's instruments. Operator, spectator, replay and autopilot all read these. */
#pragma once

#include "shared/sim/crane/crane.h"

/* Angles are radians. */
typedef struct {
    double rest;      /* where the load would hang in this wind */
    double amplitude; /* of the swing about `rest` */
    Vec2 phase;       /* the dial's dot: (theta - rest, omega sqrt(L/g)) */
    double pivot;     /* the dial's x about which the dot is turning now */
    double clean;     /* the amplitude that lands clean at any phase: the dial's ring */
    double period;    /* seconds */
} Instruments;

Instruments instruments_read(const Crane *crane, const Level *level);
