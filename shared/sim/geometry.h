/* A level's geometry, and collision queries on it. */
#pragma once

#include "shared/sim/vec.h"

#include <stdint.h>

/* The values are stored in files: add only at the end. */
typedef enum {
    ROLE_SOLID,
    ROLE_SLICK, /* solid, but takes no hook */
    ROLE_HAZARD,
    ROLE_ANCHOR,
    ROLE_CHECKPOINT,
    ROLE_FINISH,
    ROLE_COUNT,
} Role;

/* A set of roles: bit n stands for role n. */
typedef uint8_t Roles;
enum {
    ROLES_BLOCKING = 1 << ROLE_SOLID | 1 << ROLE_SLICK,
    ROLES_TRIGGER = 1 << ROLE_HAZARD | 1 << ROLE_CHECKPOINT | 1 << ROLE_FINISH,
    ROLES_ALL = (1 << ROLE_COUNT) - 1,
};

/* A corner, and the edge from it to the next one anticlockwise. */
typedef struct {
    Vec2 pos;
    Vec2 normal; /* outward, of length 1 */
    double length;
} Corner;

typedef struct PartMove PartMove;

/* A point (1 corner), a line (2) or a convex polygon. */
typedef struct {
    Bounds bounds;
    const Corner *corners;
    uint32_t corner_count;
    uint32_t gate; /* which checkpoint it is part of, from 0; for the finish, their count */
    Role role;
    const PartMove *move; /* NULL unless it is a moving part's, in a posed level */
} Shape;

static inline bool shape_is_wanted(const Shape *shape, Roles roles, Bounds area)
{
    return (roles >> shape->role & 1) && bounds_overlap(shape->bounds, area);
}

/* The broad phase: a tree of bounding boxes, laid out depth first. */
typedef struct {
    Bounds bounds;
    const Shape *shape; /* NULL unless it is a leaf */
    uint32_t skip;      /* the first node that is not below this one */
    Roles roles;        /* of all the shapes in its subtree */
} TreeNode;

typedef struct IndexNode IndexNode; /* see shape_index.h */

/* Built, and owned, by shared/course/geometry_builder.h. */
typedef struct {
    const Shape *shapes;
    const TreeNode *nodes;
    const IndexNode *index; /* of the tree's leaves; NULL if there are none */
    const Bounds *gates;    /* each checkpoint in order, then the finish */
    uint32_t shape_count, node_count, checkpoint_count;
    Vec2 start;
    Bounds bounds; /* of the shapes, the devices and the start */
    /* Shapes that come and go, which queries visit after the tree. Only a PosedLevel has any. */
    const Shape *const *overlay;
    uint32_t overlay_count;
} Geometry;

typedef struct {
    const Shape *shape; /* NULL if nothing was hit */
    Vec2 point;         /* on the shape */
    Vec2 normal;        /* away from the shape */
    double distance;    /* negative inside a polygon; for a cast, the distance travelled */
} Hit;

/* The point of the shape's outline that is nearest to `point`. */
Hit shape_nearest(const Shape *shape, Vec2 point);
/* The same for the nearest of the shapes that have one of `roles`, and of equals the first. Returns
 * false if none is nearer than `reach`. */
bool shapes_find_nearest(const Shape *const *shapes, uint32_t count, Roles roles, Vec2 point,
                         double reach, Hit *nearest);
/* Whether all of `area` is well outside one of the shape's edges. */
bool shape_avoids(const Shape *shape, Bounds area);

/* A circle sent from `from` along the unit vector `direction`. Radius 0 makes it a ray. */
typedef struct {
    Vec2 from, direction;
    double range, radius;
} Cast;

/* Where the cast first enters the shape. It passes out of a shape that it starts in. */
Hit shape_cast(const Shape *shape, const Cast *cast);
Hit geometry_cast(const Geometry *geometry, Roles roles, const Cast *cast);

/* An iterator: each call returns the next shape of `roles` whose bounds overlap `area`, or NULL at
 * the end. `cursor` starts at 0. */
const Shape *geometry_next(const Geometry *geometry, Roles roles, Bounds area, uint32_t *cursor);

/* As shapes_find_nearest. */
bool geometry_find_nearest(const Geometry *geometry, Roles roles, Vec2 point, double reach,
                           Hit *nearest);

/* Whether a circle overlaps no shape of `roles`. */
bool geometry_is_clear(const Geometry *geometry, Roles roles, Vec2 centre, double radius);
