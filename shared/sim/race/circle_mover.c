#include "shared/sim/race/circle_mover.h"

#include "shared/sim/moving_parts.h"
#include "shared/sim/ticks.h"

#include <stddef.h>

enum { PUSHES_MAX = 8, PIECES_MAX = 16 };

static const double slop = 1e-9;
static const double riding_slop = 1e-6;

/* Taking the deepest overlap first treats abutting blocks as one surface: no seam can catch. */
static inline bool find_deepest_overlap(const ShapeCache *nearby, Vec2 centre, double radius,
                                        Hit *deepest)
{
    const double reach = radius - slop;
    if (!bounds_cover(nearby->area, bounds_around(centre, reach)))
        return geometry_find_nearest(nearby->geometry, ROLES_BLOCKING, centre, reach, deepest);
    return shapes_find_nearest(nearby->shapes, nearby->count, ROLES_BLOCKING, centre, reach,
                               deepest);
}

static void press_against(const Mover *mover, const Hit *touch, Contacts *contacts)
{
    const Vec2 normal = touch->normal;
    const Vec2 carry =
        touch->shape->move ? part_move_velocity(touch->shape->move, touch->point) : (Vec2){0, 0};
    const double into = min_real(vec_dot(vec_sub(*mover->vel, carry), normal), 0);
    *mover->vel = vec_along(*mover->vel, normal, -into * (1 + mover->bounce));
    if (normal.y >= GROUND_SLOPE || contacts->ground.y == 0)
        contacts->carry = carry;
    if (normal.y >= GROUND_SLOPE)
        contacts->ground = normal;
    else if (fabs(normal.x) >= WALL_SLOPE)
        contacts->wall = normal;
}

/* A moving part that has run over a circle pushes it a long way at once. */
static bool crosses_fixed_solid(const ShapeCache *nearby, Vec2 from, Vec2 to)
{
    const Cast ray = {from, vec_unit(vec_sub(to, from)), vec_distance(from, to), 0};
    const Bounds area = bounds_of_path(from, to, slop);
    ShapeQuery query = shape_query_start(nearby, ROLES_BLOCKING, area);
    for (const Shape *shape; (shape = shape_query_next(&query));)
        if (!shape->move && shape_cast(shape, &ray).shape)
            return true;
    return false;
}

/* A circle that is wedged in a moving part goes with it, if there is room. */
static void ride(const Mover *mover, const ShapeCache *nearby, const PartMove *move,
                 Contacts *contacts)
{
    const Vec2 pos = part_move_apply(move, *mover->pos);
    Hit touch;
    if (find_deepest_overlap(nearby, pos, mover->radius - riding_slop, &touch))
        return;
    *mover->pos = pos;
    *mover->vel = contacts->carry = part_move_velocity(move, pos);
}

/* `step` is at most half the radius, so the centre cannot reach a surface, let alone cross it. */
static void move_piece(const Mover *mover, const ShapeCache *nearby, Vec2 step, Contacts *contacts)
{
    Vec2 pos = vec_add(*mover->pos, step);
    const PartMove *pusher = NULL;
    for (int push = 0; push < PUSHES_MAX; push++) {
        Hit touch;
        if (!find_deepest_overlap(nearby, pos, mover->radius, &touch)) {
            if (pusher && crosses_fixed_solid(nearby, *mover->pos, pos))
                break;
            *mover->pos = pos;
            return;
        }
        pos = vec_along(pos, touch.normal, mover->radius - touch.distance);
        press_against(mover, &touch, contacts);
        pusher = touch.shape->move ? touch.shape->move : pusher;
    }
    /* Wedged between solids. It stays where it was last clear, and can jump out. */
    *mover->vel = contacts->carry = (Vec2){0, 0};
    if (pusher)
        ride(mover, nearby, pusher, contacts);
    if (step.y < mover->vel->y * SUBSTEP_SECONDS)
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
