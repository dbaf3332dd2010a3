#include "shared/sim/crane/pendulum.h"

#include "shared/sim/trig.h"

double pendulum_acceleration(const PendulumForces *forces, Vec2 turn, double omega, double length)
{
    const double push = (forces->wind - forces->trolley_a) * turn.x - forces->gravity * turn.y;
    return (push - 2 * forces->pay_out * omega) / length - forces->damping * omega;
}

static double acceleration(const PendulumForces *forces, double theta, double omega, double length)
{
    return pendulum_acceleration(forces, trig_direction(theta), omega, length);
}

void pendulum_step(Pendulum *pendulum, const PendulumForces *forces, double dt)
{
    const double theta = pendulum->theta;
    const double midway = pendulum->length + forces->pay_out * dt / 2;
    const double end = pendulum->length + forces->pay_out * dt;

    const double omega1 = pendulum->omega;
    const double alpha1 = acceleration(forces, theta, omega1, pendulum->length);
    const double omega2 = omega1 + alpha1 * dt / 2;
    const double alpha2 = acceleration(forces, theta + omega1 * dt / 2, omega2, midway);
    const double omega3 = omega1 + alpha2 * dt / 2;
    const double alpha3 = acceleration(forces, theta + omega2 * dt / 2, omega3, midway);
    const double omega4 = omega1 + alpha3 * dt;
    const double alpha4 = acceleration(forces, theta + omega3 * dt, omega4, end);

    pendulum->theta += (omega1 + 2 * omega2 + 2 * omega3 + omega4) * dt / 6;
    pendulum->omega += (alpha1 + 2 * alpha2 + 2 * alpha3 + alpha4) * dt / 6;
    pendulum->length = end;
}

void pendulum_stop(Pendulum *pendulum, double limit)
{
    if (fabs(pendulum->theta) <= limit)
        return;
    pendulum->theta = copysign(limit, pendulum->theta);
    if (pendulum->omega * pendulum->theta > 0)
        pendulum->omega = 0;
}
