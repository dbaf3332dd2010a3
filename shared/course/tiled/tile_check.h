/* Warns of tiles that look different in Tiled from how they play. */
#pragma once

#include "shared/base/warnings.h"
#include "shared/course/tiled/tile_object.h"

typedef struct {
    const char *role;     /* that the game gives it; NULL for scenery */
    const char *own_role; /* that its class asks for, unless an object's class hides that */
    bool is_cell;         /* else it is an object */
    bool is_shaped;       /* it plays as its collision shapes, or as the box that it is drawn in */
} TileUse;

/* `grid` is the size of a cell, in pixels. */
void tile_check(const Tile *tile, TileUse use, Vec2 grid, Warnings *warnings);
