/* Walks a Tiled map's layers, and hands each object and cell that has a role to the level. */
#pragma once

#include "shared/course/course.h"

#include <jansson.h>

/* Fills the course's level, which the course owns whatever the outcome. An error names the
 * object. */
bool tiled_layers_read(const json_t *map, Vec2 tile, Course *course, Error *error);

/* Whether an object has the class "box", which makes a crane's map a drawn task. */
bool tiled_layers_draw_task(const json_t *map);
