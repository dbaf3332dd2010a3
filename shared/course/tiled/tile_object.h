/* A map's tiles, and where Tiled draws them. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/vec.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    const json_t *tileset; /* NULL if the map has none for it */
    const json_t *json;    /* NULL if the tileset says nothing of this tile */
    uint32_t id;           /* within the tileset */
    Vec2 size;             /* in pixels */
} Tile;

Tile tile_find(const json_t *map, uint32_t gid);

/* Finds the top left `corner` of its box, in pixels from its position, and fills in a `size` that
 * the file leaves out. The tileset can move it off the bottom left. */
bool tile_object_box(const json_t *map, const json_t *object, Vec2 *corner, Vec2 *size,
                     Error *error);

/* The box in which a cell's tile is drawn, in pixels from the top left corner of the cell, whose
 * size is `grid`. It stands on the bottom left corner. */
void tile_cell_box(const Tile *tile, uint32_t flips, Vec2 grid, Vec2 *corner, Vec2 *size);

/* Its collision shapes: a list of objects, or NULL. */
const json_t *tile_shapes(const Tile *tile);
