#include "shared/course/tiled/art.h"

#include "shared/course/tiled/art_tiles.h"
#include "shared/course/tiled/cells.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/moving.h"
#include "shared/course/tiled/tile_object.h"
#include "shared/sim/trig.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Art art;
    ArtTiles tiles;
    ArtLayer layer; /* the one being read */
    size_t layer_capacity, item_capacity;
    size_t cells_scanned, cells, sprites; /* in all layers so far */
    bool has_tile_pictures;               /* without any, no tile layer need be decoded */
    bool past_start;                      /* the start's layer has come, with art behind it */
    const char *excess;                   /* what there is too much of, or NULL */
    int limit;
} ArtImport;

/* What a layer takes from its groups. */
typedef struct {
    Vec2 offset, parallax;
    double tint[4]; /* 0..1, as the bytes of an Argb from the lowest */
    bool hidden;
    const json_t *front; /* the property, or NULL */
} LayerStyle;

static bool has_room(ArtImport *import, size_t count, int limit, const char *what)
{
    if (count < (size_t)limit)
        return true;
    import->excess = what;
    import->limit = limit;
    return false;
}

static bool has_class(const json_t *owner, const char *word)
{
    return tiled_word_is(tiled_class(owner), word);
}

static bool is_start(const json_t *owner)
{
    return has_class(owner, "start") || tiled_word_is(tiled_text(owner, "name"), "start");
}

/* Art stands still, so what moves or goes in play keeps its built-in look. */
static bool changes_in_play(const json_t *owner)
{
    static const char *const classes[] = {"door", "crumble", "rock", "balloon", "ball"};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (has_class(owner, classes[i]))
            return true;
    return tiled_object_moves(owner);
}

static uint8_t flips_of(uint32_t top_bits)
{
    return (uint8_t)(top_bits / TILE_FLIP_DIAGONAL);
}

static bool add_cell(void *context, TileCell cell, Error *error)
{
    (void)error;
    ArtImport *import = context;
    ArtLayer *layer = &import->layer;
    ArtCell added = {cell.x, cell.y, .flips = flips_of(cell.flips)};
    if (import->excess || abs(added.column) > ART_REACH || abs(added.row) > ART_REACH ||
        !art_tiles_find(&import->tiles, cell.gid, &added.tile) ||
        !has_room(import, import->cells++, ART_CELLS_MAX, "filled cells"))
        return true;
    layer->cells =
        reserve(layer->cells, &import->item_capacity, layer->cell_count + 1, sizeof added);
    layer->cells[layer->cell_count++] = added;
    return true;
}

static int compare_cells(const void *one, const void *other)
{
    const ArtCell *a = one;
    const ArtCell *b = other;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static bool tilesets_name_pictures(const json_t *map)
{
    const json_t *tilesets = json_object_get(map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *tileset = json_array_get(tilesets, i);
        const json_t *tiles = json_object_get(tileset, "tiles");
        bool named = *tiled_text(tileset, "image") || json_is_object(tiles);
        for (size_t at = 0; !named && at < json_array_size(tiles); at++)
            named = *tiled_text(json_array_get(tiles, at), "image");
        if (named)
            return true;
    }
    return false;
}

static void read_cells(ArtImport *import, const json_t *json)
{
    ArtLayer *layer = &import->layer;
    Error error;
    if (import->has_tile_pictures &&
        !cells_read(json, &import->cells_scanned, &(TileVisitor){add_cell, import}, &error))
        warnings_add(import->tiles.warnings, "the art of layer \"%.60s\" is not all there: %s",
                     tiled_text(json, "name"), error.text);
    if (layer->cell_count == 0)
        return;
    qsort(layer->cells, layer->cell_count, sizeof(ArtCell), compare_cells);
    uint32_t last = 0; /* chunks may overlap */
    for (uint32_t i = 1; i < layer->cell_count; i++)
        if (compare_cells(&layer->cells[last], &layer->cells[i]) != 0)
            layer->cells[++last] = layer->cells[i];
    layer->cell_count = last + 1;
    const char *order = tiled_text(import->tiles.map, "renderorder");
    layer->flags |= (strstr(order, "left") ? ART_LAYER_LEFTWARDS : 0) |
                    (strstr(order, "up") ? ART_LAYER_UPWARDS : 0);
}

static void add_sprite(ArtImport *import, ArtSprite sprite)
{
    ArtLayer *layer = &import->layer;
    const double reach =
        vec_length(sprite.corner) + vec_length(sprite.across) + vec_length(sprite.down);
    if (!(reach < ART_REACH) ||
        !has_room(import, import->sprites++, ART_SPRITES_MAX, "tile objects"))
        return;
    layer->sprites =
        reserve(layer->sprites, &import->item_capacity, layer->sprite_count + 1, sizeof sprite);
    layer->sprites[layer->sprite_count++] = sprite;
}

static void read_object(ArtImport *import, const json_t *object)
{
    const json_t *map = import->tiles.map;
    const json_t *number = json_object_get(object, "gid");
    uint32_t gid = 0;
    ArtSprite sprite = {0};
    Vec2 size = {art_number(object, "width", 0), art_number(object, "height", 0)};
    Vec2 corner;
    if (!tiled_tile(number, &gid) || gid == 0 ||
        json_is_false(json_object_get(object, "visible")) || changes_in_play(object) ||
        changes_in_play(tile_find(map, gid).json) ||
        !art_tiles_find(&import->tiles, gid, &sprite.tile) ||
        !tile_object_box(map, object, &corner, &size, &(Error){0}))
        return;
    const Vec2 turn = trig_direction_degrees(art_number(object, "rotation", 0));
    sprite.flips = flips_of(tiled_flips(number));
    sprite.opacity = (uint8_t)(clamp(art_number(object, "opacity", 1), 0, 1) * UINT8_MAX + 0.5);
    sprite.corner = vec_add((Vec2){art_number(object, "x", 0), art_number(object, "y", 0)},
                            vec_rotate(corner, turn));
    sprite.across = vec_scale(turn, size.x);
    sprite.down = vec_scale(vec_left(turn), size.y);
    add_sprite(import, sprite);
}

typedef struct {
    double y;
    size_t index;
} DrawRank;

static int compare_ranks(const void *one, const void *other)
{
    const DrawRank *a = one;
    const DrawRank *b = other;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    return COMPARE(a->index, b->index);
}

static void read_objects(ArtImport *import, const json_t *layer)
{
    const json_t *objects = json_object_get(layer, "objects");
    const size_t count = json_array_size(objects);
    const bool top_down = !tiled_word_is(tiled_text(layer, "draworder"), "index");
    DrawRank *ranks = allocate(count + 1, sizeof *ranks);
    for (size_t i = 0; i < count; i++)
        ranks[i] = (DrawRank){top_down ? art_number(json_array_get(objects, i), "y", 0) : 0, i};
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < count; i++)
        read_object(import, json_array_get(objects, ranks[i].index));
    free(ranks);
}

static void read_image(ArtImport *import, const json_t *json)
{
    ArtSprite sprite = {.opacity = UINT8_MAX};
    if (!art_tiles_add_image(&import->tiles, json, &sprite.tile))
        return;
    sprite.across.x = import->art.tiles[sprite.tile].size.x;
    sprite.down.y = import->art.tiles[sprite.tile].size.y;
    add_sprite(import, sprite);
    import->layer.flags |=
        ART_LAYER_IMAGE |
        (json_is_true(json_object_get(json, "repeatx")) ? ART_LAYER_REPEAT_X : 0) |
        (json_is_true(json_object_get(json, "repeaty")) ? ART_LAYER_REPEAT_Y : 0);
}

static LayerStyle style_within(LayerStyle style, const json_t *layer)
{
    const Vec2 offset = {art_number(layer, "offsetx", 0), art_number(layer, "offsety", 0)};
    style.offset = vec_limit(vec_add(style.offset, offset), ART_REACH);
    style.parallax = vec_limit((Vec2){style.parallax.x * art_number(layer, "parallaxx", 1),
                                      style.parallax.y * art_number(layer, "parallaxy", 1)},
                               ART_REACH);
    const Argb tint = art_colour(layer, "tintcolor", UINT32_MAX);
    for (int i = 0; i < 4; i++)
        style.tint[i] *= (tint >> 8 * i & UINT8_MAX) / (double)UINT8_MAX;
    style.tint[3] *= clamp(art_number(layer, "opacity", 1), 0, 1);
    style.hidden |= json_is_false(json_object_get(layer, "visible")) || changes_in_play(layer);
    if (tiled_property(layer, "front"))
        style.front = tiled_property(layer, "front");
    return style;
}

static void read_layer(ArtImport *import, const json_t *json, const LayerStyle *style)
{
    Art *art = &import->art;
    ArtLayer *layer = &import->layer;
    const bool front = tiled_is_on(style->front, import->past_start);
    *layer = (ArtLayer){front ? ART_LAYER_FRONT : 0, .offset = style->offset,
                        .parallax = style->parallax};
    for (int i = 0; i < 4; i++)
        layer->tint |= (Argb)(style->tint[i] * UINT8_MAX + 0.5) << 8 * i;
    import->item_capacity = 0;
    const char *type = tiled_text(json, "type");
    if (strcmp(type, "tilelayer") == 0)
        read_cells(import, json);
    else if (strcmp(type, "imagelayer") == 0)
        read_image(import, json);
    else
        read_objects(import, json);
    if (layer->cell_count + layer->sprite_count == 0)
        return;
    art->layers =
        reserve(art->layers, &import->layer_capacity, art->layer_count + 1, sizeof *layer);
    art->layers[art->layer_count++] = *layer;
    has_room(import, art->layer_count - 1, ART_LAYERS_MAX, "layers with art");
}

static bool holds_start(const json_t *layer)
{
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (is_start(json_array_get(objects, i)))
            return true;
    return is_start(layer);
}

/* The level has been read, so the nesting is within its limit. */
static void read_layers(ArtImport *import, const json_t *group, const LayerStyle *outer)
{
    const json_t *layers = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(layers) && !import->excess; i++) {
        const json_t *layer = json_array_get(layers, i);
        const LayerStyle style = style_within(*outer, layer);
        if (!style.hidden)
            read_layer(import, layer, &style);
        read_layers(import, layer, &style);
        import->past_start |= import->art.layer_count > 0 && holds_start(layer);
    }
}

static void keep_file(const ArtImport *import, Course *course)
{
    if (import->excess) {
        warnings_add(&course->warnings, "the art is left out: a map can have at most %d %s",
                     import->limit, import->excess);
        return;
    }
    if (import->art.layer_count == 0)
        return;
    const Bytes file = art_write(&import->art);
    if (file.size > ART_BYTES_MAX) {
        warnings_add(&course->warnings,
                     "the art is left out: it takes %zu KiB, and the limit is %d MiB: use smaller "
                     "pictures",
                     file.size >> 10, ART_MEBIBYTES_MAX);
        free(file.data);
        return;
    }
    course->art = file;
    course->art_hash = course_hash_of(file.data, file.size);
}

void tiled_art_read(const json_t *map, const char *folder, Course *course)
{
    const double width = art_number(map, "tilewidth", 0);
    ArtImport import = {.art = {.cell = {width, max_real(art_number(map, "tileheight", width), 1)},
                                .parallax_origin = {art_number(map, "parallaxoriginx", 0),
                                                    art_number(map, "parallaxoriginy", 0)},
                                .background = art_colour(map, "backgroundcolor", 0)}};
    if (width < 1)
        return;
    import.has_tile_pictures = tilesets_name_pictures(map);
    import.tiles = art_tiles_begin(map, folder, &import.art, &course->warnings);
    read_layers(&import, map, &(LayerStyle){.parallax = {1, 1}, .tint = {1, 1, 1, 1}});
    keep_file(&import, course);
    art_tiles_end(&import.tiles);
    art_destroy(&import.art);
}
