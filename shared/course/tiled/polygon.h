/* Convex decomposition: splits any polygon into the pieces that the physics needs. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/vec.h"

#include <stddef.h>

/* Where pieces go: `add` is given each one's corners, in no particular order. */
typedef struct {
    bool (*add)(void *context, const Vec2 *corners, size_t count, Error *error);
    void *context;
} PieceSink;

/* The pieces do not overlap, and do not depend on the first corner or the direction of drawing.
 * Where the outline crosses itself, they cover what Tiled fills: all that it encloses an odd number
 * of times. */
bool polygon_split(const Vec2 *corners, size_t count, const PieceSink *sink, Error *error);
