#include "shared/course/tiled/cells.h"

#include "shared/base/memory.h"
#include "shared/course/tiled/decompress.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/map_limits.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_BYTES = 4 };

/* A whole finite layer, or one chunk of an infinite one. */
typedef struct {
    int32_t x, y, width, height;
    size_t count;
    const TileVisitor *visitor;
} Patch;

static bool visit_cell(const Patch *patch, size_t index, uint32_t bits, Error *error)
{
    if ((bits & TILE_ID_MASK) == 0)
        return true;
    const TileCell cell = {patch->x + (int32_t)index % patch->width,
                           patch->y + (int32_t)index / patch->width, bits & TILE_ID_MASK,
                           bits & ~(uint32_t)TILE_ID_MASK};
    return patch->visitor->visit(patch->visitor->context, cell, error);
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
        if (!visit_cell(patch, i, tile | tiled_flips(json_array_get(data, i)), error))
            return false;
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
    bool read = (sodium_base642bin(packed, length, json_string_value(data), length, " \t\r\n",
                                   &packed_size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0 &&
                 unpack(compression, packed, packed_size, bytes, patch->count * CELL_BYTES)) ||
                refuse_data(patch, error);
    for (size_t i = 0; read && i < patch->count; i++) {
        const uint8_t *cell = &bytes[i * CELL_BYTES]; /* its least significant byte is first */
        read = visit_cell(patch, i,
                          cell[0] | (uint32_t)cell[1] << 8 | (uint32_t)cell[2] << 16 |
                              (uint32_t)cell[3] << 24,
                          error);
    }
    free(packed);
    free(bytes);
    return read;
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
                       const TileVisitor *visitor, Error *error)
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
    const json_t *data = json_object_get(owner, "data");
    return json_is_string(data) ? read_base64(data, tiled_text(layer, "compression"), &patch, error)
                                : read_array(data, &patch, error);
}

bool cells_read(const json_t *layer, size_t *cell_total, const TileVisitor *visitor, Error *error)
{
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!json_is_array(chunks))
        return read_patch(layer, layer, cell_total, visitor, error);
    for (size_t i = 0; i < json_array_size(chunks); i++)
        if (!read_patch(layer, json_array_get(chunks, i), cell_total, visitor, error))
            return false;
    return true;
}
