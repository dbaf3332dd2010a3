/* Warns of tiles that look different in Tiled from how they play. The game reads no tile's
 * class or collision shapes, and fills exactly one cell for each painted one. */
#pragma once

#include "shared/base/warnings.h"

#include <jansson.h>
#include <stdint.h>

enum { TILE_USES_REMEMBERED = 1024 };

typedef struct {
    uint32_t gid;
    const char *role;   /* that the game gives it; NULL for scenery */
    bool is_cell;       /* else it is an object */
    bool has_own_class; /* an object's class hides its tile's */
} TileUse;

typedef struct {
    const json_t *map;
    Warnings *warnings;
    const char *(*role_of)(const json_t *tile); /* by its class; NULL if that is no role */
    TileUse checked[TILE_USES_REMEMBERED];      /* zero at first */
} TileCheck;

void tile_check(TileCheck *check, TileUse use);
