/* Imports courses from the JSON maps that the Tiled editor saves. One tile's width is one unit. */
#pragma once

#include "shared/course/course.h"
#include "shared/course/tiled/map_limits.h"

/* Both return a finalized course, to be released with course_release, or NULL. */
Course *tiled_import(const char *name, const char *text, size_t size, Error *error);
/* An error names the file. */
Course *tiled_load(const char *path, Error *error);
