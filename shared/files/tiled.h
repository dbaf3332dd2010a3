/* Courses from the JSON maps that the Tiled editor saves. One tile's width is one unit. */
#pragma once

#include "shared/files/course.h"

enum { MAP_MEBIBYTES_MAX = 32, MAP_NESTING_MAX = 32 };

/* Both return a sealed course, to be released with course_destroy, or NULL. */
Course *tiled_import(const char *name, const char *text, size_t size, Error *error);
/* An error names the file. */
Course *tiled_load(const char *path, Error *error);
