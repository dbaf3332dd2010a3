/* Counts what a map's files take once they are parsed, which can be a hundred times their size. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t values, containers;
    uint64_t memory; /* bytes */
} MapSize;

/* Both fail, with ERROR_TOO_LARGE, once the total is past a limit. */
bool map_size_add(MapSize *total, MapSize more, Error *error);
/* Adds what the text will take, before it is parsed. */
bool map_size_add_json(MapSize *total, const char *text, size_t size, Error *error);
