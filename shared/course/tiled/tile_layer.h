/* Turns a tile layer into outlines. Cells that are filled whole are joined into blocks. */
#pragma once

#include "shared/course/tiled/outline.h"

struct TiledPart;

/* How the cells that show one tile play. */
typedef struct {
    const struct TiledPart *part; /* NULL for scenery */
    const json_t *owner;          /* the tile or the layer whose properties they have */
    bool is_shaped;               /* each is its tile's collision shapes or box, and not its cell */
    bool is_area;                 /* neighbours are joined; otherwise each cell is an object */
} CellUse;

typedef struct {
    CellUse (*use_of)(void *context, uint32_t gid);
    bool (*add)(void *context, CellUse use, const Outline *outline, Error *error);
    void *context;
} CellSink;

typedef enum { TILES_READ, TILES_UNDECODED, TILES_REFUSED } TilesOutcome;

/* `cell_total` is as for cells_read. An error of TILES_REFUSED names the cell. */
TilesOutcome tile_layer_read(const json_t *layer, const TiledFrame *frame, const CellSink *sink,
                             size_t *cell_total, Error *error);
