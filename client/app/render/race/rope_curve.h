/* The shape of a rope, for the eye alone: a cubic Bezier curve whose two control points are small
 * bodies. They fall, drag behind and land on solids, and so the rope sags, trails and lies down. */
#pragma once

#include "shared/sim/level.h"

#define CURVE_RADIUS 0.07

/* What the game knows of a rope. */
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

/* `seconds` have passed, in which the rope has moved to `span`. It takes the same path at any frame
 * rate. A new rope, or one whose end has leapt, starts straight. */
void rope_curve_follow(RopeCurve *curve, RopeSpan span, const Level *level, double seconds);

/* The control point that belongs to `end`, 0 or 1. */
Vec2 rope_curve_control(const RopeCurve *curve, int end);
/* `share` runs from 0 at the first end to 1 at the second. */
Vec2 rope_curve_point(const RopeCurve *curve, double share);
