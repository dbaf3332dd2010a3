/* A course's meta file: its credits, its look and the hash of its art, as tagged sections.
 * docs/protocol.md has the bytes. */
#pragma once

#include "shared/course/course.h"

enum { META_BYTES_MAX = 65536 };

Bytes course_meta_write(const Course *course);
/* A new course with the level of `base` and what the file says, but no art yet. NULL if the file is
 * damaged. */
Course *course_meta_read(const Course *base, Bytes file);

/* Whether it has art, even if that has yet to arrive. */
bool course_names_art(const Course *course);
