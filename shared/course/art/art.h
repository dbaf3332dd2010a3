/* A course's art: layers of tiles, and the pictures that they are cut from. It is no part of the
 * level, nor of its hash. Lengths are in the map's pixels, with y down. docs/protocol.md has the
 * bytes of its file. */
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/vec.h"

enum {
    ART_MEBIBYTES_MAX = 4,
    ART_BYTES_MAX = ART_MEBIBYTES_MAX << 20,
    ART_PICTURES_MAX = 1024,
    ART_PICTURE_SIDE_MAX = 4096,
    ART_PIXELS_MAX = 4096 * 4096, /* of all its pictures */
    ART_TILES_MAX = 65536,
    ART_FRAMES_MAX = 256, /* of one tile */
    ART_FRAME_MS_MAX = 3600000,
    ART_LAYERS_MAX = 256,
    ART_CELLS_MAX = 1 << 20,   /* filled ones, in all layers */
    ART_SPRITES_MAX = 1 << 14, /* in all layers */
    ART_REACH = 1 << 24,       /* no length, column or row is beyond it */
};

/* As in the top bits of Tiled's tile numbers. The diagonal flip comes first. */
typedef enum { ART_FLIP_DIAGONAL = 1, ART_FLIP_Y = 2, ART_FLIP_X = 4, ART_FLIPS_ALL = 7 } ArtFlip;

typedef enum {
    ART_LAYER_FRONT = 1 << 0, /* it is drawn over the racers */
    ART_LAYER_IMAGE = 1 << 1, /* an image layer, whose one sprite may repeat */
    ART_LAYER_REPEAT_X = 1 << 2,
    ART_LAYER_REPEAT_Y = 1 << 3,
    ART_LAYER_LEFTWARDS = 1 << 4, /* the order in which its cells are drawn */
    ART_LAYER_UPWARDS = 1 << 5,
    ART_LAYER_FLAGS_ALL = (1 << 6) - 1,
} ArtLayerFlag;

/* 0xAARRGGBB. */
typedef uint32_t Argb;

typedef struct {
    Bytes file; /* PNG or JPEG; borrowed */
    uint32_t width, height;
    Argb transparent; /* pixels of this colour are clear; 0 for none */
} ArtPicture;

typedef struct {
    uint32_t tile, ms;
} ArtFrame;

typedef struct {
    uint32_t picture;
    uint32_t x, y, width, height; /* within the picture */
    Vec2 offset, size;            /* in a cell: from the cell's bottom left corner to its own */
    ArtFrame *frames;             /* the tiles that show in its place, in turn */
    uint32_t frame_count;
} ArtTile;

typedef struct {
    int32_t column, row;
    uint32_t tile;
    uint8_t flips;
} ArtCell;

/* A tile that is placed freely. */
typedef struct {
    uint32_t tile;
    uint8_t flips, opacity;
    Vec2 corner, across, down; /* its top left corner, and the two edges from there */
} ArtSprite;

typedef struct {
    uint8_t flags;
    Argb tint; /* with its opacity */
    Vec2 offset, parallax;
    ArtCell *cells; /* by row, then by column */
    ArtSprite *sprites;
    uint32_t cell_count, sprite_count;
} ArtLayer;

/* All zero is empty. */
typedef struct {
    Vec2 cell; /* its width is one metre */
    Vec2 parallax_origin;
    Argb background; /* 0 for none */
    ArtPicture *pictures;
    ArtTile *tiles;
    ArtLayer *layers; /* back to front */
    uint32_t picture_count, tile_count, layer_count;
} Art;

void art_destroy(Art *art);

Bytes art_write(const Art *art);
/* Checks every index and limit, but decodes no picture. `art` borrows from `file`. Whatever the
 * outcome, the caller destroys it. */
bool art_read(Art *art, Bytes file);

/* The tile that shows in the place of `tile`, so long after its animation began. */
const ArtTile *art_tile_at(const Art *art, uint32_t tile, uint64_t ms);
/* The index of the first cell that is not before that place; `cell_count` if there is none. */
uint32_t art_cell_from(const ArtLayer *layer, int32_t column, int32_t row);
