#include "shared/course/tiled/tile_check.h"

#include "shared/course/tiled/json.h"

#include <string.h>

#define REMEDY "give the layer or the map the bool property \"tile_shapes\""

static bool is_whole_box(const json_t *shapes, Vec2 size)
{
    const json_t *shape = json_array_get(shapes, 0);
    return json_array_size(shapes) == 1 && tiled_number_in(shape, "x") == 0 &&
           tiled_number_in(shape, "y") == 0 && tiled_number_in(shape, "rotation") == 0 &&
           tiled_number_in(shape, "width") == size.x &&
           tiled_number_in(shape, "height") == size.y &&
           !json_is_true(json_object_get(shape, "ellipse")) &&
           !json_is_true(json_object_get(shape, "capsule"));
}

static void check_class(const Tile *tile, TileUse use, Warnings *warnings)
{
    if (use.own_role && use.role && strcmp(use.own_role, use.role) != 0)
        warnings_add(warnings,
                     "tile %u of the tileset \"%.60s\" has the class \"%s\", but plays as %s, like "
                     "its layer: " REMEDY,
                     tile->id, tiled_text(tile->tileset, "name"), use.own_role, use.role);
}

static void check_shapes(const Tile *tile, TileUse use, Warnings *warnings)
{
    const json_t *shapes = tile_shapes(tile);
    if (json_array_size(shapes) > 0 && !(use.role && is_whole_box(shapes, tile->size)))
        warnings_add(warnings,
                     "the collision shapes of tiles in the tileset \"%.60s\" are ignored, so %s",
                     tiled_text(tile->tileset, "name"),
                     use.role ? "each plays as its whole box: " REMEDY
                              : "those without a role are scenery: give them a class");
}

static void check_fit(const Tile *tile, Vec2 grid, Warnings *warnings)
{
    const json_t *offset = json_object_get(tile->tileset, "tileoffset");
    const char *name = tiled_text(tile->tileset, "name");
    if ((tile->size.x != grid.x || tile->size.y != grid.y) &&
        !tiled_word_is(tiled_text(tile->tileset, "tilerendersize"), "grid"))
        warnings_add(warnings,
                     "the tileset \"%.60s\" has tiles of %g by %g pixels, but each plays as one "
                     "cell of %g by %g: " REMEDY,
                     name, tile->size.x, tile->size.y, grid.x, grid.y);
    if (tiled_number_in(offset, "x") != 0 || tiled_number_in(offset, "y") != 0)
        warnings_add(warnings,
                     "the drawing offset of the tileset \"%.60s\" is ignored in play: " REMEDY,
                     name);
}

void tile_check(const Tile *tile, TileUse use, Vec2 grid, Warnings *warnings)
{
    if (!tile->tileset || (use.role && use.is_shaped) || warnings_are_full(warnings))
        return;
    check_class(tile, use, warnings);
    check_shapes(tile, use, warnings);
    if (use.is_cell && use.role)
        check_fit(tile, grid, warnings);
}
