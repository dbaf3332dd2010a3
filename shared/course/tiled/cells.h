/* Decodes a tile layer, in any of Tiled's encodings, into its filled cells. */
#pragma once

#include "shared/base/error.h"

#include <jansson.h>
#include <stdint.h>

/* Columns and rows, the right and bottom ones not included. */
typedef struct {
    int32_t left, top, right, bottom;
} Block;

typedef struct {
    Block *items;
    size_t count, capacity;
} Blocks;

/* A callback that gets the tile of each filled cell. */
typedef struct {
    void (*visit)(void *context, uint32_t gid);
    void *context;
} TileVisitor;

/* Joins the filled cells into blocks that depend only on which cells those are, not on chunks or
 * tiles. Adds the layer's cells to `cell_total`, which may not pass MAP_CELLS_MAX. Whatever the
 * outcome, the caller frees `items`. `blocks` may be NULL. */
bool cells_read(const json_t *layer, size_t *cell_total, const TileVisitor *visitor, Blocks *blocks,
                Error *error);
