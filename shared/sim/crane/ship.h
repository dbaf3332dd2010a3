/* The motion of a task's ship, which depends only on the time. */
#pragma once

#include "shared/sim/crane/task.h"

typedef struct {
    Vec2 pivot;        /* at rest */
    double lift, rise; /* of the pivot: m, m/s */
    Vec2 turn;         /* (cos, sin) of the roll, anticlockwise */
    double spin;       /* rad/s */
} ShipPose;

static inline bool ship_moves(const Ship *ship)
{
    return ship->heave != 0 || ship->roll != 0;
}

/* `seconds` into a run: progress.ticks * TICK_SECONDS. */
ShipPose ship_pose(const Ship *ship, double seconds);
/* Where the point of the ship is that lies at `rest` in still water. */
Vec2 ship_point(const ShipPose *pose, Vec2 rest);
/* The reverse. */
Vec2 ship_rest_point(const ShipPose *pose, Vec2 point);
/* Of the ship's point that is now at `point`. */
Vec2 ship_velocity(const ShipPose *pose, Vec2 point);
/* Bounds that hold a part of the ship all through its motion. */
Bounds ship_sweep(const Ship *ship, Bounds rest);
