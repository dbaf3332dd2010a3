/* The size limits of a Tiled map, which docs/courses.md states. */
#pragma once

enum {
    MAP_MEBIBYTES_MAX = 32,         /* with its tilesets and templates */
    MAP_FILES_MAX = 1024,           /* tilesets and templates */
    MAP_VALUES_MAX = 8000000,       /* in its document */
    MAP_CONTAINERS_MAX = 1000000,   /* of those, lists and objects */
    MAP_PARSED_MEBIBYTES_MAX = 400, /* unless heavy courses are allowed */
    MAP_NESTING_MAX = 32,
    MAP_CELLS_MAX = 4096 * 4096,    /* in the tile layers that have a role */
    MAP_TILE_CORNERS_MAX = 4000000, /* of the collision shapes of all placed tiles */
    MAP_PATH_CORNERS_MAX = 4096,    /* of one polygon or polyline */
};
