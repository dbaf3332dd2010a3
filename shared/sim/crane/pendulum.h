/* A pendulum: a load on a rope of changing length, under an accelerating trolley. */
#pragma once

#include "shared/sim/vec.h"

typedef struct {
    double theta; /* radians from plumb; + is to the right */
    double omega;
    double length;
} Pendulum;

/* Constant through a step. */
typedef struct {
    double gravity, damping;
    double trolley_a, wind;
    double pay_out; /* L' */
} PendulumForces;

/* With `turn` the (cos, sin) of theta,
 * theta'' = (-g sin(theta) + (wind - trolley_a) cos(theta) - 2 L' omega) / L - damping omega. */
double pendulum_acceleration(const PendulumForces *forces, Vec2 turn, double omega, double length);

/* One RK4 step of that. */
void pendulum_step(Pendulum *pendulum, const PendulumForces *forces, double dt);

/* Holds it within `limit` radians of plumb. */
void pendulum_stop(Pendulum *pendulum, double limit);
