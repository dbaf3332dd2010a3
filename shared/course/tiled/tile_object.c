#include "shared/course/tiled/tile_object.h"

#include "shared/base/text.h"
#include "shared/course/tiled/json.h"

static double number_or(const json_t *owner, const char *member, double otherwise)
{
    const double number = tiled_number_in(owner, member);
    return number != 0 ? number : otherwise;
}

/* Of a list that Tiled keeps in rising order of `member`, the last that is not above `value`. */
static const json_t *last_up_to(const json_t *list, const char *member, double value)
{
    size_t low = 0;
    for (size_t high = json_array_size(list); low < high;) {
        const size_t middle = (low + high) / 2;
        if (number_or(json_array_get(list, middle), member, 0) <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? json_array_get(list, low - 1) : NULL;
}

/* The point of the box that lies at the object's position, in shares of its size. */
static Vec2 alignment_of(const json_t *tileset)
{
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (tiled_word_is(tiled_text(tileset, "objectalignment"), names[row][column]))
                return (Vec2){column * 0.5, row * 0.5};
    return (Vec2){0, 1};
}

/* A tile may be a part of its own image, or all of it. Otherwise it has the tileset's size. */
static Vec2 natural_size(const json_t *map, const json_t *tileset, const json_t *tile)
{
    const Vec2 cell = {number_or(tileset, "tilewidth", number_or(map, "tilewidth", 1)),
                       number_or(tileset, "tileheight", number_or(map, "tileheight", 1))};
    return (Vec2){number_or(tile, "width", number_or(tile, "imagewidth", cell.x)),
                  number_or(tile, "height", number_or(tile, "imageheight", cell.y))};
}

Tile tile_find(const json_t *map, uint32_t gid)
{
    const json_t *tileset = last_up_to(json_object_get(map, "tilesets"), "firstgid", gid);
    const uint32_t id = (uint32_t)clamp(gid - number_or(tileset, "firstgid", 0), 0, TILE_ID_MASK);
    const json_t *tiles = json_object_get(tileset, "tiles");
    const json_t *tile = last_up_to(tiles, "id", id);
    if (json_is_object(tiles)) { /* before Tiled 1.2 */
        char key[16];
        text_format(key, sizeof key, "%u", id);
        tile = json_object_get(tiles, key);
    } else if (number_or(tile, "id", 0) != id) {
        tile = NULL;
    }
    return (Tile){tileset, tile, id, natural_size(map, tileset, tile)};
}

bool tile_object_box(const json_t *map, const json_t *object, Vec2 *corner, Vec2 *size,
                     Error *error)
{
    uint32_t gid = 0;
    if (!tiled_tile(json_object_get(object, "gid"), &gid))
        return error_set(error, "its \"gid\" is no tile's number: save the map again in Tiled");
    const Tile tile = tile_find(map, gid);
    const Vec2 natural = tile.size;
    *size = (Vec2){size->x != 0 ? size->x : natural.x, size->y != 0 ? size->y : natural.y};
    const json_t *offset = json_object_get(tile.tileset, "tileoffset");
    const Vec2 alignment = alignment_of(tile.tileset);
    *corner = (Vec2){(number_or(offset, "x", 0) / natural.x - alignment.x) * size->x,
                     (number_or(offset, "y", 0) / natural.y - alignment.y) * size->y};
    return true;
}

void tile_cell_box(const Tile *tile, uint32_t flips, Vec2 grid, Vec2 *corner, Vec2 *size)
{
    Vec2 room = tile->size;
    Vec2 drawn = tile->size;
    if (tiled_word_is(tiled_text(tile->tileset, "tilerendersize"), "grid"))
        room = drawn = grid;
    if (tiled_word_is(tiled_text(tile->tileset, "fillmode"), "preserve-aspect-fit"))
        drawn = vec_scale(tile->size, min_real(room.x / tile->size.x, room.y / tile->size.y));
    const json_t *offset = json_object_get(tile->tileset, "tileoffset");
    const Vec2 shift = {number_or(offset, "x", 0) * drawn.x / tile->size.x,
                        number_or(offset, "y", 0) * drawn.y / tile->size.y};
    if (flips & TILE_FLIP_DIAGONAL) {
        room = (Vec2){room.y, room.x};
        drawn = (Vec2){drawn.y, drawn.x};
    }
    *size = drawn;
    *corner = vec_add(shift, (Vec2){(room.x - drawn.x) / 2, grid.y - (room.y + drawn.y) / 2});
}

const json_t *tile_shapes(const Tile *tile)
{
    return json_object_get(json_object_get(tile->json, "objectgroup"), "objects");
}
