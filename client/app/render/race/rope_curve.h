/* The cosmetic shape of a rope: a cubic Bezier curve whose two control points are simulated as
 * small bodies. They fall, drag and land on solids, so the rope sags, trails and lies down. */
#pragma once

#include "shared/sim/level.h"

#define CURVE_RADIUS 0.07

/* A rope as the simulation has it. */
typedef struct {
    Vec2 ends[2];
    double length;
} RopeSpan;

/* All zero is a rope that is not there. Only `span`, `age` and `live` are for others to read. */
typedef struct {
    RopeSpan span; /* as last given */
    double age;    /* seconds since it appeared */
    bool live;
    RopeSpan stepped; /* at the latest step */
    Vec2 pos[2], vel[2];
    double owed; /* seconds since the latest step */
} RopeCurve;

/* Advances by `seconds`, in which the rope has moved to `span`. The result does not depend on the
 * frame rate. A new rope, or one whose end has teleported, starts straight. */
void rope_curve_follow(RopeCurve *curve, RopeSpan span, const Level *level, double seconds);

/* The control point that belongs to `end`, 0 or 1. */
Vec2 rope_curve_control(const RopeCurve *curve, int end);
/* `share` runs from 0 at the first end to 1 at the second. */
Vec2 rope_curve_point(const RopeCurve *curve, double share);
