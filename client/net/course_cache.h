/* The courses that a client has without asking: those in memory, the built-in ones, and those that
 * it has cached on disk. Sessions on one thread can share a shelf, and so their courses. */
#pragma once

#include "shared/course/course.h"
#include "shared/platform/file_system.h"

enum { LOADED_COURSES_MAX = 4, CACHED_COURSES_MAX = 200 };

/* All zero is empty. */
typedef struct {
    Course *courses[LOADED_COURSES_MAX];
    uint32_t added;
} CourseCache;

void course_cache_clear(CourseCache *course_cache);

/* These return a new hold on the course, or NULL. `name` and `title` are the server's for it. */
Course *course_cache_find(CourseCache *course_cache, CourseHash hash, const char *name,
                          const char *title);
/* Checks that downloaded bytes are the course `hash`, and caches them if it can. */
Course *course_cache_add(CourseCache *course_cache, CourseHash hash, const char *name,
                         const char *title, Bytes bytes, Error *error);
