#include "shared/sim/geometry.h"

#include <stddef.h>

/* Overlaps shallower than this are rounding, not contact. */
static const double slop = 1e-9;
/* No slop or rounding can bridge this. */
static const double clear_gap = 1e-4;

static double height_above(const Corner *edge, Vec2 point)
{
    return vec_dot(vec_sub(point, edge->pos), edge->normal);
}

/* The edge that `point` is farthest above, or NULL if that is by more than `limit`. */
static inline const Corner *facing_edge(const Shape *shape, Vec2 point, double limit,
                                        double *separation)
{
    const Corner *facing = shape->corners;
    *separation = height_above(facing, point);
    for (const Corner *edge = facing + 1; edge < shape->corners + shape->corner_count; edge++) {
        const double height = height_above(edge, point);
        if (height > *separation) {
            if (height > limit)
                return NULL;
            *separation = height;
            facing = edge;
        }
    }
    return *separation > limit ? NULL : facing;
}

/* Replaces `nearest` with the edge's nearest point, if that is nearer. */
static inline void keep_nearer_on_edge(const Shape *shape, const Corner *edge, Vec2 point,
                                       double separation, Hit *nearest)
{
    const Vec2 tangent = vec_left(edge->normal);
    const double along = vec_dot(vec_sub(point, edge->pos), tangent);
    const bool inside = shape->corner_count > 2 && separation < 0;
    if (inside || (along > 0 && along < edge->length)) {
        if (separation < nearest->distance)
            *nearest =
                (Hit){shape, vec_along(point, edge->normal, -separation), edge->normal, separation};
        return;
    }
    const Vec2 end = along <= 0 ? edge->pos : vec_along(edge->pos, tangent, edge->length);
    const Vec2 offset = vec_sub(point, end);
    if (vec_length(offset) < nearest->distance)
        *nearest = (Hit){shape, end, vec_unit(offset), vec_length(offset)};
}

/* A point is no nearer to an edge than to that edge's line, but for rounding. */
static inline void keep_nearer(const Shape *shape, Vec2 point, Hit *nearest)
{
    double separation;
    const Corner *edge = facing_edge(shape, point, nearest->distance + slop / 2, &separation);
    if (edge)
        keep_nearer_on_edge(shape, edge, point, separation, nearest);
}

Hit shape_nearest(const Shape *shape, Vec2 point)
{
    Hit nearest = {.distance = INFINITY};
    keep_nearer(shape, point, &nearest);
    return nearest;
}

bool shapes_find_nearest(const Shape *const *shapes, uint32_t count, Roles roles, Vec2 point,
                         double reach, Hit *nearest)
{
    const Bounds area = bounds_around(point, reach);
    nearest->shape = NULL;
    nearest->distance = reach;
    for (const Shape *const *shape = shapes; shape < shapes + count; shape++)
        if (shape_is_wanted(*shape, roles, area))
            keep_nearer(*shape, point, nearest);
    return nearest->shape != NULL;
}

bool shape_avoids(const Shape *shape, Bounds area)
{
    for (const Corner *edge = shape->corners; edge < shape->corners + shape->corner_count; edge++) {
        const Vec2 lowest = {edge->normal.x > 0 ? area.min.x : area.max.x,
                             edge->normal.y > 0 ? area.min.y : area.max.y};
        if (height_above(edge, lowest) > clear_gap)
            return true;
    }
    return false;
}

static void cast_at_edge(const Shape *shape, const Corner *edge, const Cast *cast, Hit *first)
{
    const double closing = -vec_dot(cast->direction, edge->normal);
    const double gap = vec_dot(vec_sub(cast->from, edge->pos), edge->normal) - cast->radius;
    if (closing <= 0 || gap < -slop || gap > first->distance * closing)
        return;
    const double distance = max_real(gap, 0) / closing;
    const Vec2 centre = vec_along(cast->from, cast->direction, distance);
    const double along = vec_dot(vec_sub(centre, edge->pos), vec_left(edge->normal));
    if (along >= -slop && along <= edge->length + slop)
        *first =
            (Hit){shape, vec_along(centre, edge->normal, -cast->radius), edge->normal, distance};
}

static void cast_at_corner(const Shape *shape, Vec2 corner, const Cast *cast, Hit *first)
{
    const Vec2 offset = vec_sub(corner, cast->from);
    const double aside = vec_cross(cast->direction, offset);
    if (fabs(aside) >= cast->radius)
        return;
    const double distance =
        vec_dot(cast->direction, offset) - sqrt(cast->radius * cast->radius - aside * aside);
    if (distance < 0 || distance >= first->distance)
        return;
    const Vec2 centre = vec_along(cast->from, cast->direction, distance);
    *first = (Hit){shape, corner, vec_unit(vec_sub(centre, corner)), distance};
}

static void cast_at_shape(const Shape *shape, const Cast *cast, Hit *first)
{
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        cast_at_edge(shape, &shape->corners[i], cast, first);
        cast_at_corner(shape, shape->corners[i].pos, cast, first);
    }
}

Hit shape_cast(const Shape *shape, const Cast *cast)
{
    Hit first = {.distance = cast->range};
    cast_at_shape(shape, cast, &first);
    return first;
}

static Bounds cast_bounds(const Cast *cast, double range)
{
    return bounds_of_path(cast->from, vec_along(cast->from, cast->direction, range),
                          cast->radius + slop);
}

/* Whether the cast's line, taken as endless, goes by on one side of `bounds`. */
static bool passes_beside(const Cast *cast, Bounds bounds)
{
    const Vec2 size = vec_sub(bounds.max, bounds.min);
    const double width = fabs(cast->direction.x) * size.y + fabs(cast->direction.y) * size.x;
    const double aside = vec_cross(cast->direction, vec_sub(bounds_centre(bounds), cast->from));
    return fabs(aside) > width / 2 + cast->radius + slop;
}

Hit geometry_cast(const Geometry *geometry, Roles roles, const Cast *cast)
{
    Hit first = {.distance = cast->range};
    Bounds area = cast_bounds(cast, cast->range);
    for (uint32_t i = 0; i < geometry->node_count;) {
        const TreeNode *node = &geometry->nodes[i];
        if (!(node->roles & roles) || !bounds_overlap(node->bounds, area) ||
            passes_beside(cast, node->bounds)) {
            i = node->skip;
            continue;
        }
        if (node->shape) {
            cast_at_shape(node->shape, cast, &first);
            area = cast_bounds(cast, first.distance);
        }
        i++;
    }
    for (uint32_t i = 0; i < geometry->overlay_count; i++)
        if (shape_is_wanted(geometry->overlay[i], roles, area))
            cast_at_shape(geometry->overlay[i], cast, &first);
    return first;
}

const Shape *geometry_next(const Geometry *geometry, Roles roles, Bounds area, uint32_t *cursor)
{
    uint32_t i = *cursor;
    while (i < geometry->node_count) {
        const TreeNode *node = &geometry->nodes[i];
        if (!(node->roles & roles) || !bounds_overlap(node->bounds, area)) {
            i = node->skip;
            continue;
        }
        i++;
        if (node->shape) {
            *cursor = i;
            return node->shape;
        }
    }
    while (i < geometry->node_count + geometry->overlay_count) {
        const Shape *shape = geometry->overlay[i++ - geometry->node_count];
        if (shape_is_wanted(shape, roles, area)) {
            *cursor = i;
            return shape;
        }
    }
    *cursor = i;
    return NULL;
}

bool geometry_find_nearest(const Geometry *geometry, Roles roles, Vec2 point, double reach,
                           Hit *nearest)
{
    const Bounds area = bounds_around(point, reach);
    *nearest = (Hit){.distance = reach};
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, roles, area, &cursor));)
        keep_nearer(shape, point, nearest);
    return nearest->shape != NULL;
}

bool geometry_is_clear(const Geometry *geometry, Roles roles, Vec2 centre, double radius)
{
    const Bounds area = bounds_around(centre, radius);
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, roles, area, &cursor));)
        if (shape_nearest(shape, centre).distance < radius - slop)
            return false;
    return true;
}
