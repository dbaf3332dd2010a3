/* Converts a Tiled object to an outline in world coordinates. */
#pragma once

#include "shared/course/geometry_builder.h"
#include "shared/course/tiled/blocks.h"
#include "shared/course/tiled/cells.h"
#include "shared/course/tiled/polygon.h"

#include <jansson.h>

/* How a layer's pixels map to the world. */
typedef struct {
    const json_t *map;
    Vec2 offset;          /* in pixels, those of enclosing groups included */
    Vec2 tile;            /* its size in pixels */
    size_t *tile_corners; /* counts those of the tiles' collision shapes, for the whole map */
} TiledFrame;

typedef enum {
    OUTLINE_POINT,
    OUTLINE_POLYGON,
    OUTLINE_POLYLINE,
    OUTLINE_ELLIPSE,
    OUTLINE_CAPSULE,
} OutlineKind;

typedef struct Outline {
    OutlineKind kind;
    Vec2 *points; /* of an ellipse or a capsule: the corners of its box */
    size_t count;
    struct Outline *shapes; /* a tile's area, if it has any; `points` is then its box */
    size_t shape_count;
} Outline;

/* Whatever the outcome of these four, release the outline with outline_clear. */
bool outline_read(const json_t *object, const TiledFrame *frame, Outline *outline, Error *error);
bool outline_of_block(Block block, const TiledFrame *frame, Outline *outline, Error *error);
/* These two give a tile's collision shapes where it is drawn, or else its box. */
bool outline_of_tile_object(const json_t *object, const TiledFrame *frame, Outline *outline,
                            Error *error);
bool outline_of_cell(TileCell cell, const TiledFrame *frame, Outline *outline, Error *error);
void outline_clear(Outline *outline);

/* Whether a cell's tile, by its collision shapes or else its box, fills whole cells. If so, `block`
 * is those, counted from its own cell. */
bool outline_fills_cells(TileCell cell, const TiledFrame *frame, Block *block);

Bounds outline_bounds(const Outline *outline);
/* The middle of its bounds. */
Vec2 outline_centre(const Outline *outline);

/* Passes its convex pieces to `sink`. A point becomes an octagon, unless `point_radius` is 0. */
bool outline_split(const Outline *outline, double point_radius, const PieceSink *sink,
                   Error *error);
