#include "shared/sim/shape_index.h"

/* The shapes under each child of a node, but for its last. */
static size_t shapes_per_child(size_t shape_count)
{
    size_t share = 1;
    while (share * INDEX_WIDTH < shape_count)
        share *= INDEX_WIDTH;
    return share;
}

static size_t least_of(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t shape_index_size(size_t shape_count)
{
    const size_t share = shapes_per_child(shape_count);
    size_t size = 1;
    for (size_t first = 0; share > 1 && first < shape_count; first += share)
        size += shape_index_size(least_of(share, shape_count - first));
    return size;
}

/* It never falls as `coordinate` rises, so rounding cannot hide an overlap. */
static int slab_of(const IndexAxis *axis, double coordinate)
{
    return (int)clamp((coordinate - axis->origin) * axis->slabs_per_metre, 0, INDEX_SLABS - 1);
}

static void axis_span(IndexAxis *axis, double low, double high)
{
    axis->origin = low;
    axis->slabs_per_metre = INDEX_SLABS / max_real(high - low, 1);
}

static void axis_add(IndexAxis *axis, size_t child, double low, double high)
{
    axis->begun[slab_of(axis, low)] |= (ChildSet)1 << child;
    axis->unended[slab_of(axis, high)] |= (ChildSet)1 << child;
}

static void axis_accumulate(IndexAxis *axis)
{
    for (int slab = 1; slab < INDEX_SLABS; slab++)
        axis->begun[slab] |= axis->begun[slab - 1];
    for (int slab = INDEX_SLABS - 1; slab > 0; slab--)
        axis->unended[slab - 1] |= axis->unended[slab];
}

static Bounds bounds_of(const Shape *const *shapes, size_t count)
{
    Bounds bounds = shapes[0]->bounds;
    for (size_t i = 1; i < count; i++)
        bounds = bounds_union(bounds, shapes[i]->bounds);
    return bounds;
}

/* Takes the nodes below `node` from `spare`, and returns the first that is left. */
static IndexNode *build(IndexNode *node, IndexNode *spare, const Shape *const *shapes, size_t count)
{
    const size_t share = shapes_per_child(count);
    IndexNode *children = spare;
    if (share > 1) {
        node->nodes = children;
        spare += (count + share - 1) / share;
    }
    const Bounds whole = bounds_of(shapes, count);
    axis_span(&node->x, whole.min.x, whole.max.x);
    axis_span(&node->y, whole.min.y, whole.max.y);
    for (size_t child = 0, first = 0; first < count; child++, first += share) {
        const size_t own = least_of(share, count - first);
        const Bounds bounds = bounds_of(shapes + first, own);
        axis_add(&node->x, child, bounds.min.x, bounds.max.x);
        axis_add(&node->y, child, bounds.min.y, bounds.max.y);
        if (share > 1)
            spare = build(&children[child], spare, shapes + first, own);
        else
            node->shapes[child] = shapes[first];
    }
    axis_accumulate(&node->x);
    axis_accumulate(&node->y);
    return spare;
}

void shape_index_build(IndexNode *nodes, const Shape *const *shapes, size_t shape_count)
{
    build(nodes, nodes + 1, shapes, shape_count);
}

static ChildSet axis_find(const IndexAxis *axis, double low, double high)
{
    return axis->begun[slab_of(axis, high)] & axis->unended[slab_of(axis, low)];
}

static inline ChildSet children_near(const IndexNode *node, const Bounds *area)
{
    return axis_find(&node->x, area->min.x, area->max.x) &
           axis_find(&node->y, area->min.y, area->max.y);
}

static inline uint32_t collect_shapes(const IndexNode *node, Roles roles, Bounds area,
                                      const Shape **out, uint32_t max)
{
    uint32_t count = 0;
    for (ChildSet near = children_near(node, &area); near && count < max; near &= near - 1) {
        out[count] = node->shapes[__builtin_ctzll(near)];
        count += shape_is_wanted(out[count], roles, area);
    }
    return count;
}

static uint32_t collect_below(const IndexNode *node, Roles roles, const Bounds *area,
                              const Shape **out, uint32_t max)
{
    if (!node->nodes)
        return collect_shapes(node, roles, *area, out, max);
    uint32_t count = 0;
    for (ChildSet near = children_near(node, area); near; near &= near - 1) {
        const IndexNode *child = &node->nodes[__builtin_ctzll(near)];
        count += child->nodes ? collect_below(child, roles, area, out + count, max - count)
                              : collect_shapes(child, roles, *area, out + count, max - count);
    }
    return count;
}

uint32_t shape_index_collect(const Geometry *geometry, Roles roles, const Bounds *area,
                             const Shape **out, uint32_t max)
{
    uint32_t count = geometry->index ? collect_below(geometry->index, roles, area, out, max) : 0;
    for (uint32_t i = 0; i < geometry->overlay_count && count < max; i++)
        if (shape_is_wanted(geometry->overlay[i], roles, *area))
            out[count++] = geometry->overlay[i];
    return count;
}
