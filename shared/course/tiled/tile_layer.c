#include "shared/course/tiled/tile_layer.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { TILES_REMEMBERED = 1021, GROUPS_MAX = 256 };

/* Cells that may be joined. */
typedef struct {
    CellUse use;
    Blocks blocks;
} Group;

typedef struct {
    uint32_t bits; /* its number and flips */
    CellUse use;
    Group *group; /* NULL unless it fills whole cells */
    Block block;  /* those, counted from its own */
} KnownTile;

typedef struct {
    const TiledFrame *frame;
    const CellSink *sink;
    KnownTile known[TILES_REMEMBERED]; /* a layer can have millions of cells, but few tiles */
    Group groups[GROUPS_MAX];
    size_t group_count, runs;
    bool refused;
} Reader;

static bool find_group(Reader *reader, KnownTile *tile, Error *error)
{
    size_t i = 0;
    while (i < reader->group_count && (reader->groups[i].use.part != tile->use.part ||
                                       reader->groups[i].use.owner != tile->use.owner))
        i++;
    if (i == GROUPS_MAX)
        return error_set(error, "a layer can have at most %d tiles with a role and properties",
                         GROUPS_MAX);
    if (i == reader->group_count)
        reader->groups[reader->group_count++].use = tile->use;
    tile->group = &reader->groups[i];
    return true;
}

static bool learn_tile(Reader *reader, TileCell cell, KnownTile *tile, Error *error)
{
    *tile = (KnownTile){.bits = cell.gid | cell.flips,
                        .use = reader->sink->use_of(reader->sink->context, cell.gid),
                        .block = {0, 0, 1, 1}};
    const bool fills =
        tile->use.part &&
        (!tile->use.is_shaped ||
         (tile->use.is_area && outline_fills_cells(cell, reader->frame, &tile->block)));
    return !fills || find_group(reader, tile, error);
}

static bool add_shaped(const Reader *reader, CellUse use, TileCell cell, Error *error)
{
    Outline outline;
    const bool added = outline_of_cell(cell, reader->frame, &outline, error) &&
                       reader->sink->add(reader->sink->context, use, &outline, error);
    outline_clear(&outline);
    return added || error_within(error, "the tile at %d, %d", cell.x, cell.y);
}

static bool add_cell(Reader *reader, TileCell cell, Error *error)
{
    KnownTile *tile = &reader->known[(cell.gid | cell.flips) % TILES_REMEMBERED];
    if (tile->bits != (cell.gid | cell.flips) && !learn_tile(reader, cell, tile, error))
        return false;
    if (!tile->group)
        return !tile->use.part || add_shaped(reader, tile->use, cell, error);
    const Block block = {cell.x + tile->block.left, cell.y + tile->block.top,
                         cell.x + tile->block.right, cell.y + tile->block.bottom};
    return blocks_add(&tile->group->blocks, block, &reader->runs, error);
}

static bool visit_cell(void *context, TileCell cell, Error *error)
{
    Reader *reader = context;
    reader->refused = !add_cell(reader, cell, error);
    return !reader->refused;
}

static bool add_block(const Reader *reader, CellUse use, Block block, Error *error)
{
    Outline outline;
    const bool added = outline_of_block(block, reader->frame, &outline, error) &&
                       reader->sink->add(reader->sink->context, use, &outline, error);
    outline_clear(&outline);
    return added || error_within(error, "the tile at %d, %d", block.left, block.top);
}

static bool add_each_cell(const Reader *reader, CellUse use, Block block, Error *error)
{
    for (int32_t y = block.top; y < block.bottom; y++)
        for (int32_t x = block.left; x < block.right; x++)
            if (!add_block(reader, use, (Block){x, y, x + 1, y + 1}, error))
                return false;
    return true;
}

static bool add_group(const Reader *reader, Group *group, Error *error)
{
    blocks_join(&group->blocks);
    bool added = true;
    for (size_t i = 0; added && i < group->blocks.count; i++)
        added = group->use.is_area
                    ? add_block(reader, group->use, group->blocks.items[i], error)
                    : add_each_cell(reader, group->use, group->blocks.items[i], error);
    return added;
}

TilesOutcome tile_layer_read(const json_t *layer, const TiledFrame *frame, const CellSink *sink,
                             size_t *cell_total, Error *error)
{
    Reader *reader = allocate(1, sizeof *reader);
    reader->frame = frame;
    reader->sink = sink;
    TilesOutcome outcome = TILES_READ;
    if (!cells_read(layer, cell_total, &(TileVisitor){visit_cell, reader}, error))
        outcome = reader->refused ? TILES_REFUSED : TILES_UNDECODED;
    for (size_t i = 0; i < reader->group_count; i++) {
        if (outcome == TILES_READ && !add_group(reader, &reader->groups[i], error))
            outcome = TILES_REFUSED;
        free(reader->groups[i].blocks.items);
    }
    free(reader);
    return outcome;
}
