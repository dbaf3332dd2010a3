/* Decodes a course from its canonical bytes (level_writer.h), which need not be trusted. */
#pragma once

#include "shared/course/course.h"

/* NULL unless the bytes are the canonical encoding of a level that can be played. The course has no
 * name or title yet. One over TICK_COST_MAX is refused, whatever the user allows for their own
 * files. */
Course *level_bytes_read(const uint8_t *bytes, size_t size, Error *error);
/* The same for bytes from one of the user's own files. */
Course *level_bytes_read_own(const uint8_t *bytes, size_t size, Error *error);
