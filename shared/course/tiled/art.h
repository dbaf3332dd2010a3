/* Compiles a map's art. A fault in it is only warned of. */
#pragma once

#include "shared/course/course.h"

#include <jansson.h>

/* Sets the course's art. The map's pictures are looked for from `folder`. */
void tiled_art_read(const json_t *map, const char *folder, Course *course);
