/* Imports courses from Tiled's maps, in XML or JSON. One tile's width is one unit. */
#pragma once

#include "shared/course/course.h"
#include "shared/course/tiled/map_limits.h"

/* Both return a finalized course, to be released with course_release, or NULL. */
Course *tiled_import(const char *name, const char *text, size_t size, Error *error);
/* This one also reads the map's tilesets and templates. An error names the file. */
Course *tiled_load(const char *path, Error *error);
