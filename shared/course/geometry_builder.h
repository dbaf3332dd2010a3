/* Gathers shapes into a Geometry. Coordinates are snapped to a grid and shapes are sorted, so that
 * the result depends on what was drawn, not on the order or the last digits it was saved with. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/geometry.h"

#include <stddef.h>

enum {
    GRID_STEPS = 65536,     /* per unit */
    COORDINATE_MAX = 16000, /* units from the origin */
    SHAPES_MAX = 200000,
    CORNERS_MAX = 1000000, /* in all */
    SHAPE_CORNERS_MAX = 64,
    CHECKPOINTS_MAX = 250,
};

typedef struct GeometryBuilder GeometryBuilder;

GeometryBuilder *geometry_builder_create(void);
void geometry_builder_destroy(GeometryBuilder *builder);

double grid_snap(double value);
/* Snaps `point` to the grid. Fails beyond COORDINATE_MAX. */
bool geometry_snap(Vec2 *point, Error *error);
/* The order in which a level lists things: by x, and then by y. */
int point_compare(Vec2 a, Vec2 b);

/* Adds the convex hull of 1 to SHAPE_CORNERS_MAX points. Checkpoints are passed in rising `order`,
 * and shapes that share an order make one checkpoint; other roles ignore it. */
bool geometry_builder_add(GeometryBuilder *builder, Role role, double order, const Vec2 *points,
                          size_t count, Error *error);

/* Release the result with geometry_destroy. */
bool geometry_builder_finish(GeometryBuilder *builder, Vec2 start, Geometry *geometry,
                             Error *error);
void geometry_destroy(Geometry *geometry);
