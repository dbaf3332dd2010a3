#include "shared/sim/race/circle_mover.h"

#include <stddef.h>

enum { PUSHES_MAX = 8, PIECES_MAX = 16 };

static const double slop = 1e-9;

void shape_cache_gather(ShapeCache *nearby, const Geometry *geometry, Bounds area)
{
    nearby->geometry = geometry;
    nearby->area = area;
    nearby->count = geometry_collect(geometry, ROLES_BLOCKING | ROLES_TRIGGER, &nearby->area,
                                     nearby->shapes, SHAPE_CACHE_MAX);
    nearby->overflowed = nearby->count == SHAPE_CACHE_MAX;
    nearby->roles = 0;
    for (uint32_t i = 0; i < nearby->count; i++)
        nearby->roles |= (Roles)(1 << nearby->shapes[i]->role);
}

/* Taking the deepest overlap first treats abutting blocks as one surface: no seam can catch. */
static Hit deepest_overlap(const ShapeCache *nearby, Vec2 centre, double radius)
{
    Hit deepest = {.distance = radius - slop};
    const Bounds area = bounds_around(centre, radius - slop);
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = shape_cache_next(nearby, ROLES_BLOCKING, area, &cursor));) {
        const Hit touch = shape_nearest(shape, centre);
        if (touch.distance < deepest.distance)
            deepest = touch;
    }
    return deepest;
}

static void press_against(const Mover *mover, Vec2 normal, Contacts *contacts)
{
    const double into = min_real(vec_dot(*mover->vel, normal), 0);
    *mover->vel = vec_along(*mover->vel, normal, -into * (1 + mover->bounce));
    if (normal.y >= GROUND_SLOPE)
        contacts->ground = normal;
    else if (fabs(normal.x) >= WALL_SLOPE)
        contacts->wall = normal;
}

/* `step` is at most half the radius, so the centre cannot reach a surface, let alone cross it. */
static void move_piece(const Mover *mover, const ShapeCache *nearby, Vec2 step, Contacts *contacts)
{
    Vec2 pos = vec_add(*mover->pos, step);
    for (int push = 0; push < PUSHES_MAX; push++) {
        const Hit touch = deepest_overlap(nearby, pos, mover->radius);
        if (!touch.shape) {
            *mover->pos = pos;
            return;
        }
        pos = vec_along(pos, touch.normal, mover->radius - touch.distance);
        press_against(mover, touch.normal, contacts);
    }
    /* Wedged between solids. It stays where it was last clear, and can jump out. */
    *mover->vel = (Vec2){0, 0};
    if (step.y < 0)
        contacts->ground = (Vec2){0, 1};
}

Contacts mover_move(const Mover *mover, const ShapeCache *nearby, Vec2 target)
{
    const double longest = mover->radius / 2;
    Vec2 step = vec_sub(target, *mover->pos);
    int pieces = 1;
    for (; vec_dot(step, step) > longest * longest && pieces < PIECES_MAX; pieces *= 2)
        step = vec_scale(step, 0.5);
    step = vec_limit(step, longest);

    Contacts contacts = {0};
    for (int i = 0; i < pieces; i++)
        move_piece(mover, nearby, step, &contacts);
    return contacts;
}

bool path_touches(const Shape *shape, Vec2 from, Vec2 to, double radius)
{
    if (shape_nearest(shape, to).distance < radius - slop ||
        shape_nearest(shape, from).distance < radius - slop)
        return true;
    const Vec2 path = vec_sub(to, from);
    const Cast cast = {from, vec_unit(path), vec_length(path), radius - 2 * slop};
    return shape_cast(shape, &cast).shape != NULL;
}
