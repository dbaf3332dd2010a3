/* The courses that a client has without asking: those in memory, the built-in ones, and those that
 * it has cached on disk. Sessions on one thread can share a shelf, and so their courses. */
#pragma once

#include "shared/base/disk.h"
#include "shared/files/course.h"

enum { SHELF_SIZE = 4, CACHED_COURSES_MAX = 200 };

/* All zero is empty. */
typedef struct {
    Course *courses[SHELF_SIZE];
    uint32_t added;
} Shelf;

void shelf_clear(Shelf *shelf);

/* These return a new hold on the course, or NULL. `name` and `title` are the server's for it. */
Course *shelf_find(Shelf *shelf, CourseHash hash, const char *name, const char *title);
/* Checks that downloaded bytes are the course `hash`, and caches them if it can. */
Course *shelf_add(Shelf *shelf, CourseHash hash, const char *name, const char *title, Bytes bytes,
                  Error *error);
