/* A file compiled into the program by hawser_embed in cmake/Modules.cmake. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;     /* without folder or extension; NULL ends an array of these */
    const uint8_t *bytes; /* followed by a NUL that `size` does not count */
    size_t size;
} Embedded;
