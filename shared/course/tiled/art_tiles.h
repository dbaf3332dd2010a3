/* Gathers the pictures and tiles that a map's art uses, each once. What cannot be had is warned of.
 */
#pragma once

#include "shared/base/warnings.h"
#include "shared/course/art/art.h"

#include <jansson.h>

typedef struct {
    const json_t *map;
    const char *folder; /* of the map */
    Warnings *warnings;
    Art *art;
    json_t *known; /* the index of each picture and tile that was asked for, or null */
    size_t picture_capacity, tile_capacity;
    size_t bytes, pixels; /* of the pictures so far */
    WarningList missing;
} ArtTiles;

ArtTiles art_tiles_begin(const json_t *map, const char *folder, Art *art, Warnings *warnings);
/* Frees the pictures' files, which `art` borrows. */
void art_tiles_end(ArtTiles *tiles);

/* Both give an index into the art's tiles, or fail if there is nothing to draw. */
bool art_tiles_find(ArtTiles *tiles, uint32_t gid, uint32_t *index);
bool art_tiles_add_image(ArtTiles *tiles, const json_t *image_layer, uint32_t *index);

/* A member that is a number, kept within ART_REACH. */
double art_number(const json_t *owner, const char *member, double otherwise);
/* A member that is "#RRGGBB" or "#AARRGGBB". */
Argb art_colour(const json_t *owner, const char *member, Argb otherwise);
