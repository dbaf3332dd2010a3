#include "shared/course/tiled/art_tiles.h"

#include "shared/base/text.h"
#include "shared/course/art/picture.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/tile_object.h"
#include "shared/platform/file_system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double art_number(const json_t *owner, const char *member, double otherwise)
{
    const json_t *value = json_object_get(owner, member);
    return clamp(json_is_number(value) ? json_number_value(value) : otherwise, -ART_REACH,
                 ART_REACH);
}

Argb art_colour(const json_t *owner, const char *member, Argb otherwise)
{
    const char *text = tiled_text(owner, member);
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return otherwise;
    return (Argb)strtoul(text, NULL, 16) | (digits == 6 ? 0xff000000 : 0);
}

ArtTiles art_tiles_begin(const json_t *map, const char *folder, Art *art, Warnings *warnings)
{
    return (ArtTiles){map,
                      folder,
                      warnings,
                      art,
                      json_object(),
                      .missing = {warnings, .lead = "these pictures are missing, so their art is "
                                                    "left out"}};
}

void art_tiles_end(ArtTiles *tiles)
{
    warning_list_flush(&tiles->missing);
    for (uint32_t i = 0; i < tiles->art->picture_count; i++)
        free(tiles->art->pictures[i].file.data);
    json_decref(tiles->known);
}

static bool recall(const json_t *known, uint32_t *index)
{
    *index = (uint32_t)json_integer_value(known);
    return json_is_integer(known);
}

static bool remember(ArtTiles *tiles, const char *key, bool found, const uint32_t *index)
{
    json_object_set_new_nocheck(tiles->known, key, found ? json_integer(*index) : json_null());
    return found;
}

/* It is decoded here once, so that its author hears of a damaged one, and so that no file but a
 * picture is ever sent to players. */
static bool load_picture(ArtTiles *tiles, const char *name, ArtPicture *picture, Error *error)
{
    char path[PATH_SIZE];
    if (tiles->art->picture_count == ART_PICTURES_MAX)
        return error_set(error, "a map can have at most %d pictures", ART_PICTURES_MAX);
    if (!fs_join(path, *name == '/' ? "" : tiles->folder, name, error) ||
        !fs_read(path, ART_BYTES_MAX, &picture->file, error) || !picture_measure(picture, error))
        return false;
    if (tiles->bytes + picture->file.size > ART_BYTES_MAX)
        return error_set(error, "a map's art can take at most %d MiB", ART_MEBIBYTES_MAX);
    if (tiles->pixels + (size_t)picture->width * picture->height > ART_PIXELS_MAX)
        return error_set(error, "a map's pictures can have at most %d pixels in all",
                         ART_PIXELS_MAX);
    tiles->pixels += (size_t)picture->width * picture->height;
    uint8_t *pixels = picture_decode(picture, error);
    const bool sound = pixels != NULL;
    free(pixels);
    return sound;
}

/* `owner` is a tileset, a tile or an image layer. */
static bool find_picture(ArtTiles *tiles, const json_t *owner, uint32_t *index)
{
    const char *name = tiled_text(owner, "image");
    if (!*name)
        return false;
    ArtPicture picture = {.transparent = art_colour(owner, "transparentcolor", 0)};
    char key[PATH_SIZE];
    snprintf(key, sizeof key, "#%x %s", picture.transparent, name);
    const json_t *known = json_object_get(tiles->known, key);
    if (known)
        return recall(known, index);
    Error error;
    Art *art = tiles->art;
    const bool loaded = load_picture(tiles, name, &picture, &error);
    *index = art->picture_count;
    if (loaded) {
        art->pictures =
            reserve(art->pictures, &tiles->picture_capacity, *index + 1, sizeof picture);
        art->pictures[art->picture_count++] = picture;
        tiles->bytes += picture.file.size;
    } else {
        free(picture.file.data);
        if (error.code == ERROR_NOT_FOUND)
            warning_list_add(&tiles->missing, "\"%.80s\"", name);
        else
            warnings_add(tiles->warnings, "the picture \"%.80s\" is left out: %s", name,
                         error.text);
    }
    return remember(tiles, key, loaded, index);
}

/* Fails unless `source` lies within the picture. */
static bool add_tile(ArtTiles *tiles, ArtTile tile, Bounds source, uint32_t *index)
{
    Art *art = tiles->art;
    const ArtPicture *picture = &art->pictures[tile.picture];
    const Vec2 size = vec_sub(source.max, source.min);
    if (!(size.x >= 1 && size.y >= 1) ||
        !bounds_cover((Bounds){{0, 0}, {picture->width, picture->height}}, source))
        return false;
    if (art->tile_count == ART_TILES_MAX) {
        warnings_add(tiles->warnings, "some art is left out: a map can use at most %d tiles",
                     ART_TILES_MAX);
        return false;
    }
    tile.x = (uint32_t)source.min.x;
    tile.y = (uint32_t)source.min.y;
    tile.width = (uint32_t)size.x;
    tile.height = (uint32_t)size.y;
    tile.size = size;
    *index = art->tile_count;
    art->tiles = reserve(art->tiles, &tiles->tile_capacity, *index + 1, sizeof tile);
    art->tiles[art->tile_count++] = tile;
    return true;
}

/* A tile with a picture of its own may use only a part of it. */
static Bounds part_of_picture(const json_t *tile, const ArtPicture *picture)
{
    const Vec2 corner = {art_number(tile, "x", 0), art_number(tile, "y", 0)};
    return (Bounds){corner, vec_add(corner, (Vec2){art_number(tile, "width", picture->width),
                                                   art_number(tile, "height", picture->height)})};
}

/* As in Tiled, the picture's own width says how many columns there are. */
static Bounds part_of_sheet(const Tile *tile, const ArtPicture *picture)
{
    const double margin = art_number(tile->tileset, "margin", 0);
    const double spacing = max_real(art_number(tile->tileset, "spacing", 0), 0);
    const Vec2 step = {tile->size.x + spacing, tile->size.y + spacing};
    const double columns = max_real(floor((picture->width - margin + spacing) / step.x), 1);
    const double row = floor(tile->id / columns);
    const Vec2 corner = {margin + (tile->id - row * columns) * step.x, margin + row * step.y};
    return (Bounds){corner, vec_add(corner, tile->size)};
}

static void fit_in_cell(ArtTile *tile, const json_t *tileset, Vec2 cell)
{
    const json_t *offset = json_object_get(tileset, "tileoffset");
    Vec2 shift = {art_number(offset, "x", 0), art_number(offset, "y", 0)};
    if (tiled_word_is(tiled_text(tileset, "tilerendersize"), "grid")) {
        Vec2 scale = {cell.x / tile->width, cell.y / tile->height};
        if (tiled_word_is(tiled_text(tileset, "fillmode"), "preserve-aspect-fit"))
            scale.x = scale.y = min_real(scale.x, scale.y);
        tile->size = (Vec2){tile->width * scale.x, tile->height * scale.y};
        shift = (Vec2){shift.x * scale.x + (cell.x - tile->size.x) / 2,
                       shift.y * scale.y - (cell.y - tile->size.y) / 2};
    }
    tile->offset = vec_limit(shift, ART_REACH);
}

/* Without its animation, since a frame shows only its tile's picture. */
static bool find_still(ArtTiles *tiles, uint32_t gid, uint32_t *index)
{
    char key[16];
    snprintf(key, sizeof key, "still %x", gid);
    const json_t *known = json_object_get(tiles->known, key);
    if (known)
        return recall(known, index);
    const Tile tile = tile_find(tiles->map, gid);
    const bool own = *tiled_text(tile.json, "image");
    ArtTile added = {0};
    if (!find_picture(tiles, own ? tile.json : tile.tileset, &added.picture))
        return remember(tiles, key, false, index);
    const ArtPicture *picture = &tiles->art->pictures[added.picture];
    const Bounds source = own ? part_of_picture(tile.json, picture) : part_of_sheet(&tile, picture);
    const bool found = add_tile(tiles, added, source, index);
    if (found)
        fit_in_cell(&tiles->art->tiles[*index], tile.tileset, tiles->art->cell);
    else if (tiles->art->tile_count < ART_TILES_MAX)
        warnings_add(
            tiles->warnings,
            "some tiles of the tileset \"%.60s\" lie outside its picture, and are left out",
            tiled_text(tile.tileset, "name"));
    return remember(tiles, key, found, index);
}

static void animate(ArtTiles *tiles, uint32_t gid, uint32_t index)
{
    const Tile tile = tile_find(tiles->map, gid);
    const json_t *animation = json_object_get(tile.json, "animation");
    if (json_array_size(animation) == 0)
        return;
    if (json_array_size(animation) > ART_FRAMES_MAX) {
        warnings_add(tiles->warnings,
                     "a tile stands still: an animation can have at most %d frames",
                     ART_FRAMES_MAX);
        return;
    }
    ArtFrame *frames = allocate(json_array_size(animation), sizeof *frames);
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(animation); i++) {
        const json_t *frame = json_array_get(animation, i);
        const uint32_t id = (uint32_t)max_real(art_number(frame, "tileid", 0), 0);
        frames[count].ms = (uint32_t)clamp(art_number(frame, "duration", 0), 0, ART_FRAME_MS_MAX);
        count += find_still(tiles, gid - tile.id + id, &frames[count].tile);
    }
    tiles->art->tiles[index].frames = frames;
    tiles->art->tiles[index].frame_count = count;
}

bool art_tiles_find(ArtTiles *tiles, uint32_t gid, uint32_t *index)
{
    char key[16];
    snprintf(key, sizeof key, "%x", gid);
    const json_t *known = json_object_get(tiles->known, key);
    if (known)
        return recall(known, index);
    const bool found = find_still(tiles, gid, index);
    if (found)
        animate(tiles, gid, *index);
    return remember(tiles, key, found, index);
}

bool art_tiles_add_image(ArtTiles *tiles, const json_t *image_layer, uint32_t *index)
{
    ArtTile tile = {0};
    return find_picture(tiles, image_layer, &tile.picture) &&
           add_tile(tiles, tile, part_of_picture(NULL, &tiles->art->pictures[tile.picture]), index);
}
