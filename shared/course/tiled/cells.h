/* Decodes a tile layer, in any of Tiled's encodings, into its filled cells. */
#pragma once

#include "shared/base/error.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    int32_t x, y;   /* its column and row */
    uint32_t gid;   /* never 0 */
    uint32_t flips; /* TILE_FLIP_X and the like */
} TileCell;

typedef struct {
    bool (*visit)(void *context, TileCell cell, Error *error);
    void *context;
} TileVisitor;

/* Visits the filled cells of each chunk, row by row, until a visit fails. Adds the layer's cells to
 * `cell_total`, which may not pass MAP_CELLS_MAX. */
bool cells_read(const json_t *layer, size_t *cell_total, const TileVisitor *visitor, Error *error);
