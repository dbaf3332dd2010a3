/* Compiles a map's art, and reads its credits. A fault in either is only warned of. */
#pragma once

#include "shared/course/course.h"

#include <jansson.h>

bool tiled_is_credit_property(const char *name);
void tiled_credits_read(const json_t *map, Credits *credits);

/* Sets the course's art. The map's pictures are looked for from `folder`. */
void tiled_art_read(const json_t *map, const char *folder, Course *course);
