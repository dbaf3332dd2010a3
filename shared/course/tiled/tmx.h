/* Reads Tiled's XML formats: maps (.tmx), tilesets (.tsx) and templates (.tx). */
#pragma once

#include "shared/course/tiled/map_size.h"

#include <jansson.h>

/* Returns what Tiled would have saved as JSON, less the members that have their default value, or
 * NULL. It opens no file, and refuses XML that declares entities. */
json_t *tmx_parse(const char *text, size_t size, MapSize *total, Error *error);
