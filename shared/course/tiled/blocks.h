/* Joins filled cells into rectangles, which depend only on which cells those are. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Columns and rows, the right and bottom ones not included. */
typedef struct {
    int32_t left, top, right, bottom;
} Block;

/* All zero is empty. Release `items` with free. */
typedef struct {
    Block *items;
    size_t count, capacity;
} Blocks;

/* Blocks may overlap. `run_total` counts the runs of cells in all of a layer's lists. */
bool blocks_add(Blocks *blocks, Block block, size_t *run_total, Error *error);
/* Call it after the last is added. */
void blocks_join(Blocks *blocks);
