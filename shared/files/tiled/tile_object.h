/* Where Tiled draws an object that shows a tile. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/vec.h"

#include <jansson.h>

/* Finds the top left `corner` of its box, in pixels from its position, and fills in a `size` that
 * the file leaves out. Only a tileset that is embedded in `map` can move it off the bottom left. */
bool tile_object_box(const json_t *map, const json_t *object, Vec2 *corner, Vec2 *size,
                     Error *error);
