/* Collision response: moves a circle among a course's solids. A circle that starts clear of them
 * ends clear of them, and never passes through one. */
#pragma once

#include "shared/sim/race/shape_cache.h"

#define GROUND_SLOPE 0.6 /* the least normal.y that can be stood on */
#define WALL_SLOPE 0.85  /* the least |normal.x| that counts as a wall */

/* The normals of what a move pressed against; zero for none. */
typedef struct {
    Vec2 ground, wall;
    Vec2 carry; /* the velocity of the ground or, without ground, of what else it met */
} Contacts;

typedef struct {
    Vec2 *pos, *vel;
    double radius;
    double bounce; /* the share of its speed into a solid that it comes back with */
} Mover;

/* Moves towards `target`, sliding along what is in the way. */
Contacts mover_move(const Mover *mover, const ShapeCache *nearby, Vec2 target);

/* The same move, when it is short and no solid is near, as most are. Otherwise it does nothing and
 * returns false. */
static inline bool mover_glide(const Mover *mover, const ShapeCache *nearby, Vec2 target)
{
    if (nearby->roles & ROLES_BLOCKING)
        return false;
    const double longest = mover->radius / 2;
    const Vec2 step = vec_sub(target, *mover->pos);
    const Vec2 pos = vec_add(*mover->pos, step); /* rounded as mover_move rounds it */
    if (vec_dot(step, step) > longest * longest ||
        !bounds_cover(nearby->area, bounds_around(pos, mover->radius)))
        return false;
    *mover->pos = pos;
    return true;
}

/* Whether a circle touches `shape` anywhere on its way from `from` to `to`. */
bool path_touches(const Shape *shape, Vec2 from, Vec2 to, double radius);
