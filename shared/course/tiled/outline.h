/* Converts a Tiled object to an outline in world coordinates. */
#pragma once

#include "shared/course/geometry_builder.h"
#include "shared/course/tiled/blocks.h"
#include "shared/course/tiled/polygon.h"

#include <jansson.h>

/* How a layer's pixels map to the world. */
typedef struct {
    const json_t *map;
    Vec2 offset; /* in pixels, those of enclosing groups included */
    Vec2 tile;   /* its size in pixels */
} TiledFrame;

typedef enum {
    OUTLINE_POINT,
    OUTLINE_POLYGON,
    OUTLINE_POLYLINE,
    OUTLINE_ELLIPSE,
    OUTLINE_CAPSULE,
} OutlineKind;

typedef struct {
    OutlineKind kind;
    Vec2 *points; /* of an ellipse or a capsule: the corners of its box */
    size_t count;
} Outline;

/* Whatever the outcome of these two, the caller frees `points`. */
bool outline_read(const json_t *object, const TiledFrame *frame, Outline *outline, Error *error);
bool outline_of_block(Block block, const TiledFrame *frame, Outline *outline, Error *error);

/* The middle of its bounds. */
Vec2 outline_centre(const Outline *outline);

/* Passes its convex pieces to `sink`. A point becomes an octagon, unless `point_radius` is 0. */
bool outline_split(const Outline *outline, double point_radius, const PieceSink *sink,
                   Error *error);
