#include "shared/course/tiled/cells.h"

#include "shared/base/memory.h"
#include "shared/course/tiled/decompress.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_limits.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_BYTES = 4, RUNS_MAX = 2000000 };

/* A whole finite layer, or one chunk of an infinite one. */
typedef struct {
    int32_t x, y, width, height;
    size_t count;
    bool *filled;
    const TileVisitor *visitor;
} Patch;

static void set_cell(Patch *patch, size_t index, uint32_t gid)
{
    patch->filled[index] = gid != 0;
    if (gid != 0)
        patch->visitor->visit(patch->visitor->context, gid);
}

static bool refuse_data(const Patch *patch, Error *error)
{
    return error_set(error,
                     "its data is damaged, or is not %d by %d tiles: save the map again in Tiled",
                     patch->width, patch->height);
}

static bool read_array(const json_t *data, Patch *patch, Error *error)
{
    if (json_array_size(data) != patch->count)
        return refuse_data(patch, error);
    for (size_t i = 0; i < patch->count; i++) {
        uint32_t tile = 0;
        if (!tiled_tile(json_array_get(data, i), &tile))
            return refuse_data(patch, error);
        set_cell(patch, i, tile);
    }
    return true;
}

/* Never unpacks more than `size` bytes, whatever the data claims. */
static bool unpack(const char *compression, uint8_t *packed, size_t packed_size, uint8_t *out,
                   size_t size)
{
    if (*compression)
        return decompress_exactly(compression, packed, packed_size, out, size);
    if (packed_size == size)
        memcpy(out, packed, size);
    return packed_size == size;
}

static bool read_base64(const json_t *data, const char *compression, Patch *patch, Error *error)
{
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0 &&
        strcmp(compression, "zstd") != 0)
        return error_set(error,
                         "its compression \"%.20s\" is unknown: in Map Properties, choose another "
                         "Tile Layer Format",
                         compression);
    const size_t length = json_string_length(data);
    uint8_t *packed = allocate(length + 1, 1);
    uint8_t *bytes = allocate(patch->count + 1, CELL_BYTES);
    size_t packed_size = 0;
    const bool read = sodium_base642bin(packed, length, json_string_value(data), length, " \t\r\n",
                                        &packed_size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0 &&
                      unpack(compression, packed, packed_size, bytes, patch->count * CELL_BYTES);
    for (size_t i = 0; read && i < patch->count; i++) {
        const uint8_t *cell = &bytes[i * CELL_BYTES]; /* its least significant byte is first */
        set_cell(
            patch, i,
            (cell[0] | (uint32_t)cell[1] << 8 | (uint32_t)cell[2] << 16 | (uint32_t)cell[3] << 24) &
                TILE_ID_MASK);
    }
    free(packed);
    free(bytes);
    return read || refuse_data(patch, error);
}

static bool add_runs(const Patch *patch, Blocks *blocks, Error *error)
{
    const bool *filled = patch->filled;
    for (int32_t y = patch->y; patch->count > 0 && y < patch->y + patch->height; y++)
        for (int32_t x = patch->x; x < patch->x + patch->width; x++, filled++) {
            if (!*filled)
                continue;
            if (x > patch->x && filled[-1]) {
                blocks->items[blocks->count - 1].right++;
                continue;
            }
            if (blocks->count == RUNS_MAX)
                return error_set(error, "it has more than %d separate runs of tiles: simplify it",
                                 RUNS_MAX);
            blocks->items =
                reserve(blocks->items, &blocks->capacity, blocks->count + 1, sizeof(Block));
            blocks->items[blocks->count++] = (Block){x, y, x + 1, y + 1};
        }
    return true;
}

static bool read_whole(const json_t *owner, const char *member, int32_t least, int32_t *whole,
                       Error *error)
{
    double number = 0;
    if (!tiled_number(owner, member, &number, error))
        return false;
    if (number != floor(number) || number < least || number > MAP_CELLS_MAX)
        return error_set(error, "its \"%s\" is %.10g, but must be a whole number from %d to %d",
                         member, number, least, MAP_CELLS_MAX);
    *whole = (int32_t)number;
    return true;
}

static bool read_patch(const json_t *layer, const json_t *owner, size_t *cell_total,
                       const TileVisitor *visitor, Blocks *blocks, Error *error)
{
    Patch patch = {.visitor = visitor};
    if (!read_whole(owner, "x", -MAP_CELLS_MAX, &patch.x, error) ||
        !read_whole(owner, "y", -MAP_CELLS_MAX, &patch.y, error) ||
        !read_whole(owner, "width", 0, &patch.width, error) ||
        !read_whole(owner, "height", 0, &patch.height, error))
        return false;
    if ((int64_t)patch.width * patch.height > MAP_CELLS_MAX - (int64_t)*cell_total)
        return error_set(error,
                         "tile layers with a role can have at most %d cells in all: make the map "
                         "smaller, or infinite",
                         MAP_CELLS_MAX);
    patch.count = (size_t)patch.width * (size_t)patch.height;
    *cell_total += patch.count;
    patch.filled = allocate(patch.count + 1, sizeof *patch.filled);
    const json_t *data = json_object_get(owner, "data");
    const bool read =
        (json_is_string(data) ? read_base64(data, tiled_text(layer, "compression"), &patch, error)
                              : read_array(data, &patch, error)) &&
        (!blocks || add_runs(&patch, blocks, error));
    free(patch.filled);
    return read;
}

static int compare_by_row(const void *one, const void *other)
{
    const Block *a = one;
    const Block *b = other;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

static int compare_by_span(const void *one, const void *other)
{
    const Block *a = one;
    const Block *b = other;
    if (a->left != b->left)
        return a->left - b->left;
    return a->right != b->right ? a->right - b->right : a->top - b->top;
}

static bool extend_along(Block *block, Block next)
{
    if (next.top != block->top || next.left > block->right)
        return false;
    if (next.right > block->right)
        block->right = next.right;
    return true;
}

static bool extend_down(Block *block, Block next)
{
    if (next.left != block->left || next.right != block->right || next.top != block->bottom)
        return false;
    block->bottom = next.bottom;
    return true;
}

static void join(Blocks *blocks, int (*compare)(const void *, const void *),
                 bool (*extend)(Block *, Block))
{
    if (!blocks || blocks->count == 0)
        return;
    qsort(blocks->items, blocks->count, sizeof(Block), compare);
    size_t last = 0;
    for (size_t i = 1; i < blocks->count; i++)
        if (!extend(&blocks->items[last], blocks->items[i]))
            blocks->items[++last] = blocks->items[i];
    blocks->count = last + 1;
}

bool cells_read(const json_t *layer, size_t *cell_total, const TileVisitor *visitor, Blocks *blocks,
                Error *error)
{
    if (blocks)
        *blocks = (Blocks){0};
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!json_is_array(chunks) && !read_patch(layer, layer, cell_total, visitor, blocks, error))
        return false;
    for (size_t i = 0; i < json_array_size(chunks); i++)
        if (!read_patch(layer, json_array_get(chunks, i), cell_total, visitor, blocks, error))
            return false;
    join(blocks, compare_by_row, extend_along);
    join(blocks, compare_by_span, extend_down);
    return true;
}
