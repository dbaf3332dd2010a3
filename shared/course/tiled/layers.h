/* Reads a Tiled map's layers, and gives each object its role. */
#pragma once

#include "shared/course/course.h"

#include <jansson.h>

/* Fills the level's geometry, layout and devices. An error names the object. Whatever the outcome,
 * release the geometry with geometry_destroy, and the devices with devices_destroy. */
bool tiled_layers_read(const json_t *map, Vec2 tile, Course *course, Error *error);

/* Counts through the words that give an object a role. NULL past the last. */
const char *tiled_role_word(size_t index);
