#include "shared/course/tiled/tile_check.h"

#include "shared/course/tiled/json.h"
#include "shared/course/tiled/tile_object.h"

#include <string.h>

static double number_of(const json_t *owner, const char *member)
{
    return json_number_value(json_object_get(owner, member));
}

static bool is_whole_box(const json_t *shapes, Vec2 size)
{
    const json_t *shape = json_array_get(shapes, 0);
    return json_array_size(shapes) == 1 && number_of(shape, "x") == 0 &&
           number_of(shape, "y") == 0 && number_of(shape, "rotation") == 0 &&
           number_of(shape, "width") == size.x && number_of(shape, "height") == size.y &&
           !json_is_true(json_object_get(shape, "ellipse")) &&
           !json_is_true(json_object_get(shape, "capsule"));
}

static void check_class(const TileCheck *check, TileUse use, const Tile *tile)
{
    const char *asked = use.has_own_class ? NULL : check->role_of(tile->json);
    if (asked && (!use.role || strcmp(asked, use.role) != 0))
        warnings_add(check->warnings,
                     "tile %u of the tileset \"%.60s\" has the class \"%s\", but a tile's class is "
                     "ignored, so it plays as %s: give the class to its %s",
                     tile->id, tiled_text(tile->tileset, "name"), asked,
                     use.role ? use.role : "scenery", use.is_cell ? "layer" : "object");
}

static void check_shapes(const TileCheck *check, TileUse use, const Tile *tile)
{
    const json_t *shapes = json_object_get(json_object_get(tile->json, "objectgroup"), "objects");
    if (json_array_size(shapes) > 0 && !(use.role && is_whole_box(shapes, tile->size)))
        warnings_add(check->warnings,
                     "the collision shapes of tiles in the tileset \"%.60s\" are ignored, so %s: "
                     "draw the shapes as objects",
                     tiled_text(tile->tileset, "name"),
                     use.role ? "each plays as its whole box" : "those without a role are scenery");
}

static void check_fit(const TileCheck *check, const Tile *tile)
{
    const Vec2 cell = {number_of(check->map, "tilewidth"), number_of(check->map, "tileheight")};
    const json_t *offset = json_object_get(tile->tileset, "tileoffset");
    const char *name = tiled_text(tile->tileset, "name");
    if ((tile->size.x != cell.x || tile->size.y != cell.y) &&
        !tiled_word_is(tiled_text(tile->tileset, "tilerendersize"), "grid"))
        warnings_add(check->warnings,
                     "the tileset \"%.60s\" has tiles of %g by %g pixels, but each plays as one "
                     "cell of %g by %g: use tiles of that size, or place them as objects",
                     name, tile->size.x, tile->size.y, cell.x, cell.y);
    if (number_of(offset, "x") != 0 || number_of(offset, "y") != 0)
        warnings_add(check->warnings,
                     "the drawing offset of the tileset \"%.60s\" is ignored in tile layers: "
                     "offset the layer instead",
                     name);
}

/* A layer can have millions of cells, but has few different ones. */
static bool is_new(TileCheck *check, TileUse use)
{
    TileUse *slot = &check->checked[use.gid % TILE_USES_REMEMBERED];
    const bool known = slot->gid == use.gid && slot->role == use.role &&
                       slot->is_cell == use.is_cell && slot->has_own_class == use.has_own_class;
    *slot = use;
    return !known;
}

void tile_check(TileCheck *check, TileUse use)
{
    if (use.gid == 0 || !is_new(check, use) || warnings_are_full(check->warnings))
        return;
    const Tile tile = tile_find(check->map, use.gid);
    if (tile.tileset && !tiled_member(tile.tileset, "source")) {
        check_class(check, use, &tile);
        check_shapes(check, use, &tile);
        if (use.is_cell && use.role)
            check_fit(check, &tile);
    }
}
