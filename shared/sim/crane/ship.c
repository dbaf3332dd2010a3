#include "shared/sim/crane/ship.h"

#include "shared/sim/trig.h"

/* The value of a sine, as x, and its rate, as y. */
static Vec2 wave(double amplitude, double period, double seconds)
{
    if (amplitude == 0)
        return (Vec2){0, 0};
    const double turns = seconds / period;
    const Vec2 phase = trig_direction(2 * PI * (turns - floor(turns)));
    return (Vec2){amplitude * phase.y, amplitude * 2 * PI / period * phase.x};
}

ShipPose ship_pose(const Ship *ship, double seconds)
{
    const Vec2 heave = wave(ship->heave, ship->heave_period, seconds);
    const Vec2 roll = wave(ship->roll * DEGREE, ship->roll_period, seconds);
    return (ShipPose){ship->pivot, heave.x, heave.y,
                      roll.x == 0 ? (Vec2){1, 0} : trig_direction(roll.x), roll.y};
}

static Vec2 lifted_pivot(const ShipPose *pose)
{
    return (Vec2){pose->pivot.x, pose->pivot.y + pose->lift};
}

Vec2 ship_point(const ShipPose *pose, Vec2 rest)
{
    return vec_add(lifted_pivot(pose), vec_rotate(vec_sub(rest, pose->pivot), pose->turn));
}

Vec2 ship_rest_point(const ShipPose *pose, Vec2 point)
{
    const Vec2 back = {pose->turn.x, -pose->turn.y};
    return vec_add(pose->pivot, vec_rotate(vec_sub(point, lifted_pivot(pose)), back));
}

Vec2 ship_velocity(const ShipPose *pose, Vec2 point)
{
    return vec_along((Vec2){0, pose->rise}, vec_left(vec_sub(point, lifted_pivot(pose))),
                     pose->spin);
}

Bounds ship_sweep(const Ship *ship, Bounds rest)
{
    const Vec2 arm = {max_real(rest.max.x - ship->pivot.x, ship->pivot.x - rest.min.x),
                      max_real(rest.max.y - ship->pivot.y, ship->pivot.y - rest.min.y)};
    /* The sine of an angle is at most the angle, and 1 - cos at most half its square. */
    const double angle = ship->roll * DEGREE;
    const double sag = angle * angle / 2;
    const Vec2 reach = {arm.y * angle + arm.x * sag, arm.x * angle + arm.y * sag + ship->heave};
    return (Bounds){vec_sub(rest.min, reach), vec_add(rest.max, reach)};
}
