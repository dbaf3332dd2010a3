/* Where a Tiled object lies in the world. */
#pragma once

#include "shared/files/geometry_builder.h"

#include <jansson.h>

/* How a layer's pixels map to the world. */
typedef struct {
    Vec2 offset; /* in pixels, those of enclosing groups included */
    double tile_width;
} TiledFrame;

typedef enum { OUTLINE_POINT, OUTLINE_POLYGON, OUTLINE_POLYLINE, OUTLINE_ROUND } OutlineKind;

typedef struct {
    OutlineKind kind;
    Vec2 points[SHAPE_CORNERS_MAX]; /* of a round shape: the corners of its box */
    size_t count;
} Outline;

bool outline_read(const json_t *object, const TiledFrame *frame, Outline *outline, Error *error);

/* The middle of its bounds. */
Vec2 outline_centre(const Outline *outline);
bool outline_is_convex(const Outline *outline);

/* A regular octagon with its corners `radius` from `centre`. */
Outline outline_octagon(Vec2 centre, double radius);
