#include "shared/sim/race/rope_wrap.h"

#include <stddef.h>

/* Cross products smaller than this are rounding: the points are in line. */
static const double slop = 1e-9;

/* The rope's turn about its pivot in one substep. */
typedef struct {
    Vec2 pivot;
    Vec2 from, to; /* the racer, from the pivot */
    double sense;  /* 1 anticlockwise, -1 clockwise */
} Sweep;

static bool sweeps_over(const Sweep *sweep, Vec2 offset)
{
    return sweep->sense * vec_cross(offset, sweep->to) > 0 &&
           sweep->sense * vec_cross(sweep->from, offset) >= -slop &&
           sweep->sense * vec_cross(vec_sub(sweep->to, sweep->from), vec_sub(offset, sweep->from)) >
               0 &&
           vec_dot(offset, sweep->to) > slop;
}

/* Whether the shape lies ahead of a rope that touches this corner. It does not when the rope comes
 * out of the shape, as from an anchor set in a girder. */
static bool blocks(const Sweep *sweep, const Shape *shape, uint32_t corner)
{
    const uint32_t count = shape->corner_count;
    const Vec2 offset = vec_sub(shape->corners[corner].pos, sweep->pivot);
    const Vec2 before = vec_sub(shape->corners[(corner + count - 1) % count].pos, sweep->pivot);
    const Vec2 after = vec_sub(shape->corners[(corner + 1) % count].pos, sweep->pivot);
    return sweep->sense * vec_cross(offset, before) >= -slop &&
           sweep->sense * vec_cross(offset, after) >= -slop;
}

/* Of corners in line, the rope bends at the farthest. */
static bool met_sooner(const Sweep *sweep, Vec2 a, Vec2 b)
{
    const double lead = sweep->sense * vec_cross(a, b);
    return lead > slop || (lead >= -slop && vec_dot(a, a) > vec_dot(b, b));
}

static const Corner *first_corner(const Sweep *sweep, const ShapeCache *nearby)
{
    const Bounds area =
        bounds_union(bounds_around(sweep->pivot, 0),
                     bounds_union(bounds_around(vec_add(sweep->pivot, sweep->from), 0),
                                  bounds_around(vec_add(sweep->pivot, sweep->to), 0)));
    const Corner *first = NULL;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = shape_cache_next(nearby, ROLES_BLOCKING, area, &cursor));)
        for (uint32_t i = 0; i < shape->corner_count; i++) {
            const Vec2 offset = vec_sub(shape->corners[i].pos, sweep->pivot);
            if (sweeps_over(sweep, offset) && blocks(sweep, shape, i) &&
                (!first || met_sooner(sweep, offset, vec_sub(first->pos, sweep->pivot))))
                first = &shape->corners[i];
        }
    return first;
}

static bool catch_corner(Racer *racer, Vec2 from, const ShapeCache *nearby)
{
    Grappler *body = &racer->body;
    Sweep sweep = {body->anchor, vec_sub(from, body->anchor), vec_sub(body->pos, body->anchor), 0};
    const double turn = vec_cross(sweep.from, sweep.to);
    if (turn == 0 || racer->rope.wrap_count == WRAPS_MAX)
        return false;
    sweep.sense = copysign(1, turn);
    const Corner *corner = first_corner(&sweep, nearby);
    if (!corner)
        return false;
    racer->rope.wraps[racer->rope.wrap_count++] = (Wrap){body->anchor, turn < 0};
    body->rope_length -= vec_distance(body->anchor, corner->pos);
    body->anchor = corner->pos;
    return true;
}

static bool come_free(Racer *racer)
{
    Grappler *body = &racer->body;
    if (racer->rope.wrap_count == 0)
        return false;
    Wrap *last = &racer->rope.wraps[racer->rope.wrap_count - 1];
    const Vec2 wound = vec_sub(body->anchor, last->pivot);
    const Vec2 loose = vec_sub(body->pos, body->anchor);
    const double bend = vec_cross(wound, loose) * (last->clockwise ? -1 : 1);
    /* The bend's sign also turns over when the rope doubles back round a point. */
    if (bend >= 0 || vec_dot(wound, loose) <= 0)
        return false;
    body->rope_length += vec_length(wound);
    body->anchor = last->pivot;
    *last = (Wrap){0};
    racer->rope.wrap_count--;
    return true;
}

void rope_wrap_update(Racer *racer, Vec2 from, const ShapeCache *nearby)
{
    while (come_free(racer)) {
    }
    while (catch_corner(racer, from, nearby)) {
    }
}

double rope_wrap_length(const Racer *racer)
{
    double length = 0;
    Vec2 end = racer->body.anchor;
    for (int i = racer->rope.wrap_count - 1; i >= 0; i--) {
        length += vec_distance(racer->rope.wraps[i].pivot, end);
        end = racer->rope.wraps[i].pivot;
    }
    return length;
}
