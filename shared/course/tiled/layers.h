/* Reads a Tiled map's layers, and gives each object its role. */
#pragma once

#include "shared/course/course.h"

#include <jansson.h>

/* Fills the level's geometry, layout and devices. An error names the object. Whatever the outcome,
 * release the geometry with geometry_destroy, and the devices with devices_destroy. */
bool tiled_layers_read(const json_t *map, Vec2 tile, Course *course, Error *error);

/* Whether an object has the class "box", which makes a crane's map a drawn task. */
bool tiled_layers_draw_task(const json_t *map);
/* Fills the level's geometry and task, as tiled_layers_read does a race's. */
bool tiled_layers_read_task(const json_t *map, Vec2 tile, Course *course, Error *error);

/* Counts through the words that give an object a role, in either game. NULL past the last. */
const char *tiled_role_word(size_t index);
