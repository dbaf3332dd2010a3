#include "shared/course/geometry_builder.h"

#include "shared/base/memory.h"
#include "shared/sim/shape_index.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Role role;
    double order;
    size_t first, count;
    const Vec2 *points; /* set once no more can be added */
} Draft;

struct GeometryBuilder {
    Draft *drafts;
    Vec2 *points;
    size_t draft_count, draft_capacity, point_count, point_capacity;
};

GeometryBuilder *geometry_builder_create(void)
{
    return allocate(1, sizeof(GeometryBuilder));
}

void geometry_builder_destroy(GeometryBuilder *builder)
{
    free(builder->drafts);
    free(builder->points);
    free(builder);
}

double grid_snap(double value)
{
    return floor(value * GRID_STEPS + 0.5) / GRID_STEPS;
}

bool geometry_snap(Vec2 *point, Error *error)
{
    if (!(fabs(point->x) <= COORDINATE_MAX && fabs(point->y) <= COORDINATE_MAX))
        return error_set(error, "it lies more than %d tiles from the origin: move it nearer",
                         COORDINATE_MAX);
    point->x = grid_snap(point->x);
    point->y = grid_snap(point->y);
    return true;
}

int point_compare(Vec2 a, Vec2 b)
{
    return a.x != b.x ? COMPARE(a.x, b.x) : COMPARE(a.y, b.y);
}

static int compare_points(const void *left, const void *right)
{
    return point_compare(*(const Vec2 *)left, *(const Vec2 *)right);
}

/* In whole grid steps, where it is exact. */
static bool turns_left(Vec2 a, Vec2 b, Vec2 c)
{
    const Vec2 u = vec_scale(vec_sub(b, a), GRID_STEPS);
    const Vec2 v = vec_scale(vec_sub(c, a), GRID_STEPS);
    return (int64_t)u.x * (int64_t)v.y > (int64_t)u.y * (int64_t)v.x;
}

/* Monotone chain: anticlockwise from the least point. `hull` has room for twice `count`. */
static size_t convex_hull(Vec2 *points, size_t count, Vec2 *hull)
{
    qsort(points, count, sizeof *points, compare_points);
    hull[0] = points[0];
    if (point_compare(points[0], points[count - 1]) == 0)
        return 1;
    size_t size = 0;
    for (int side = 0; side < 2; side++) {
        const size_t base = size;
        for (size_t i = 0; i < count; i++) {
            const Vec2 point = points[side == 0 ? i : count - 1 - i];
            while (size >= base + 2 && !turns_left(hull[size - 2], hull[size - 1], point))
                size--;
            hull[size++] = point;
        }
        size--;
    }
    return size;
}

bool geometry_builder_add(GeometryBuilder *builder, Role role, double order, const Vec2 *points,
                          size_t count, Error *error)
{
    assert(count >= 1 && count <= SHAPE_CORNERS_MAX);
    if (builder->draft_count == SHAPES_MAX || builder->point_count + count > CORNERS_MAX)
        return error_set(error, "a course can have at most %d convex shapes and %d corners",
                         SHAPES_MAX, CORNERS_MAX);
    Vec2 snapped[SHAPE_CORNERS_MAX];
    for (size_t i = 0; i < count; i++) {
        snapped[i] = points[i];
        if (!geometry_snap(&snapped[i], error))
            return false;
    }
    builder->points = reserve(builder->points, &builder->point_capacity,
                              builder->point_count + 2 * count, sizeof(Vec2));
    builder->drafts =
        reserve(builder->drafts, &builder->draft_capacity, builder->draft_count + 1, sizeof(Draft));
    const size_t first = builder->point_count;
    const size_t size = convex_hull(snapped, count, builder->points + first);
    builder->point_count += size;
    builder->drafts[builder->draft_count++] =
        (Draft){role, role == ROLE_CHECKPOINT ? order : 0, first, size, NULL};
    return true;
}

static int compare_drafts(const void *left, const void *right)
{
    const Draft *a = left;
    const Draft *b = right;
    int order = a->role != b->role ? (int)a->role - (int)b->role : COMPARE(a->order, b->order);
    for (size_t i = 0; order == 0 && i < a->count && i < b->count; i++)
        order = point_compare(a->points[i], b->points[i]);
    return order != 0 ? order : (int)a->count - (int)b->count;
}

static Shape make_shape(const Draft *draft, Corner *corners)
{
    Shape shape = {
        bounds_around(draft->points[0], 0), corners, (uint32_t)draft->count, 0, draft->role, NULL};
    for (size_t i = 0; i < draft->count; i++) {
        const Vec2 pos = draft->points[i];
        const Vec2 edge = vec_sub(draft->points[(i + 1) % draft->count], pos);
        corners[i] = (Corner){pos, vec_unit((Vec2){edge.y, -edge.x}), vec_length(edge)};
        shape.bounds = bounds_union(shape.bounds, bounds_around(pos, 0));
    }
    return shape;
}

/* Sorted drafts put the checkpoints in order, and the finish after them. */
static bool number_gates(const Draft *drafts, Shape *shapes, Bounds *gates, Geometry *geometry,
                         Error *error)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < geometry->shape_count; i++) {
        Shape *shape = &shapes[i];
        if (shape->role != ROLE_CHECKPOINT && shape->role != ROLE_FINISH)
            continue;
        if (count == 0 || shape->role != shapes[i - 1].role ||
            drafts[i].order != drafts[i - 1].order) {
            if (shape->role == ROLE_CHECKPOINT && ++geometry->checkpoint_count > CHECKPOINTS_MAX)
                return error_set(error, "a course can have at most %d checkpoints",
                                 CHECKPOINTS_MAX);
            gates[count++] = shape->bounds;
        }
        shape->gate = count - 1;
        gates[shape->gate] = bounds_union(gates[shape->gate], shape->bounds);
    }
    return true;
}

typedef struct {
    const Shape *shape;
    double key;
} Leaf;

static int compare_leaves(const void *left, const void *right)
{
    const Leaf *a = left;
    const Leaf *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : (int)(a->shape - b->shape);
}

/* Halves the leaves along the axis in which their centres spread most. Returns the next node. */
static uint32_t build_tree(TreeNode *nodes, uint32_t at, Leaf *leaves, size_t count)
{
    TreeNode *node = &nodes[at];
    if (count == 1) {
        const Shape *shape = leaves[0].shape;
        *node = (TreeNode){shape->bounds, shape, at + 1, (Roles)(1U << shape->role)};
        return at + 1;
    }
    Bounds spread = bounds_around(bounds_centre(leaves[0].shape->bounds), 0);
    for (size_t i = 1; i < count; i++)
        spread = bounds_union(spread, bounds_around(bounds_centre(leaves[i].shape->bounds), 0));
    const bool wide = spread.max.x - spread.min.x >= spread.max.y - spread.min.y;
    for (size_t i = 0; i < count; i++) {
        const Vec2 centre = bounds_centre(leaves[i].shape->bounds);
        leaves[i].key = wide ? centre.x : centre.y;
    }
    qsort(leaves, count, sizeof *leaves, compare_leaves);

    const uint32_t second = build_tree(nodes, at + 1, leaves, count / 2);
    node->skip = build_tree(nodes, second, leaves + count / 2, count - count / 2);
    node->bounds = bounds_union(nodes[at + 1].bounds, nodes[second].bounds);
    node->roles = nodes[at + 1].roles | nodes[second].roles;
    return node->skip;
}

/* Building the tree leaves `leaves` in its order. */
static IndexNode *build_index(const Leaf *leaves, size_t count)
{
    const Shape **shapes = allocate(count, sizeof(const Shape *));
    for (size_t i = 0; i < count; i++)
        shapes[i] = leaves[i].shape;
    IndexNode *index = allocate(shape_index_size(count), sizeof *index);
    shape_index_build(index, shapes, count);
    free(shapes);
    return index;
}

static void index_shapes(Geometry *geometry)
{
    const size_t count = geometry->shape_count;
    TreeNode *nodes = allocate(2 * count, sizeof *nodes);
    Leaf *leaves = allocate(count, sizeof *leaves);
    for (size_t i = 0; i < count; i++)
        leaves[i].shape = &geometry->shapes[i];
    geometry->nodes = nodes;
    geometry->node_count = build_tree(nodes, 0, leaves, count);
    geometry->index = build_index(leaves, count);
    geometry->bounds = bounds_union(geometry->bounds, nodes[0].bounds);
    free(leaves);
}

bool geometry_builder_finish(GeometryBuilder *builder, Vec2 start, Geometry *geometry, Error *error)
{
    *geometry = (Geometry){0};
    if (!geometry_snap(&start, error))
        return error_within(error, "the start");
    const size_t count = builder->draft_count;
    Bounds *gates = allocate(CHECKPOINTS_MAX + 1, sizeof *gates);
    *geometry = (Geometry){.gates = gates, .start = start, .bounds = bounds_around(start, 0)};
    if (count == 0)
        return true;

    for (size_t i = 0; i < count; i++)
        builder->drafts[i].points = builder->points + builder->drafts[i].first;
    qsort(builder->drafts, count, sizeof(Draft), compare_drafts);
    Shape *shapes = allocate(count, sizeof *shapes);
    Corner *corners = allocate(builder->point_count, sizeof *corners);
    for (size_t i = 0; i < count; corners += builder->drafts[i++].count)
        shapes[i] = make_shape(&builder->drafts[i], corners);
    geometry->shapes = shapes;
    geometry->shape_count = (uint32_t)count;
    if (!number_gates(builder->drafts, shapes, gates, geometry, error)) {
        geometry_destroy(geometry);
        return false;
    }
    index_shapes(geometry);
    return true;
}

void geometry_destroy(Geometry *geometry)
{
    if (geometry->shape_count > 0)
        free((void *)geometry->shapes[0].corners);
    free((void *)geometry->shapes);
    free((void *)geometry->nodes);
    free((void *)geometry->index);
    free((void *)geometry->gates);
    *geometry = (Geometry){0};
}
