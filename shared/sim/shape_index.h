/* Finds the few shapes near a body with far fewer tests than a walk of the geometry's tree, and in
 * the same order. */
#pragma once

#include "shared/sim/geometry.h"

#include <stddef.h>

enum { INDEX_WIDTH = 64, INDEX_SLABS = 64 };

/* Bit n stands for a node's child n. */
typedef uint64_t ChildSet;

/* A node's extent along one axis, cut into slabs of equal width. */
typedef struct {
    double origin, slabs_per_metre;
    ChildSet begun[INDEX_SLABS];   /* the children that begin in this slab or before it */
    ChildSet unended[INDEX_SLABS]; /* those that end in this slab or after it */
} IndexAxis;

/* Its children are all nodes or all shapes. Four look-ups tell which of them may overlap a box. */
struct IndexNode {
    const IndexNode *nodes; /* NULL if they are shapes */
    IndexAxis x, y;
    const Shape *shapes[INDEX_WIDTH];
};

/* How many nodes an index of that many shapes has. */
size_t shape_index_size(size_t shape_count);
/* Fills in `nodes`, which are zeroed. The first is the root. There is at least one shape. */
void shape_index_build(IndexNode *nodes, const Shape *const *shapes, size_t shape_count);

/* Stores the first `max` of the shapes that geometry_next would give, and returns how many. */
uint32_t shape_index_collect(const Geometry *geometry, Roles roles, const Bounds *area,
                             const Shape **out, uint32_t max);
