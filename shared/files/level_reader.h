/* A course from its canonical bytes (level_bytes.h), which may have come from anyone. */
#pragma once

#include "shared/files/course.h"

/* NULL unless the bytes are the one spelling of a level that can be played. The course has no name
 * or title yet. */
Course *level_bytes_read(const uint8_t *bytes, size_t size, Error *error);
