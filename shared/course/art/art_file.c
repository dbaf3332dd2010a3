/* The bytes of an art file. Each function both writes its part and reads it. */
#include "shared/course/art/art.h"
#include "shared/course/sections.h"

static void require(StateStream *stream, bool condition)
{
    stream->failed |= !condition;
}

/* Codes a list's length, and returns its items. A reader gets new ones, but never more than it has
 * bytes left for. */
static void *code_list(StateStream *stream, void *items, size_t item_size, uint32_t *count,
                       uint32_t max)
{
    stream_count(stream, count, max);
    if (stream->mode != STREAM_READ)
        return items;
    require(stream, *count <= stream->size - stream->used);
    if (stream->failed)
        *count = 0;
    return *count > 0 ? allocate(*count, item_size) : NULL;
}

static void code_index(StateStream *stream, uint32_t *index, uint32_t count)
{
    stream_count(stream, index, UINT32_MAX);
    require(stream, *index < count);
}

static void code_vec(StateStream *stream, Vec2 *vec)
{
    stream_vec(stream, vec);
    require(stream, fabs(vec->x) <= ART_REACH && fabs(vec->y) <= ART_REACH);
}

static void code_map(StateStream *stream, void *value)
{
    Art *art = value;
    code_vec(stream, &art->cell);
    require(stream, art->cell.x >= 1 && art->cell.y >= 1);
    code_vec(stream, &art->parallax_origin);
    stream_count(stream, &art->background, UINT32_MAX);
}

static void code_pictures(StateStream *stream, void *value)
{
    Art *art = value;
    art->pictures =
        code_list(stream, art->pictures, sizeof(ArtPicture), &art->picture_count, ART_PICTURES_MAX);
    uint64_t pixels = 0;
    for (uint32_t i = 0; i < art->picture_count; i++) {
        ArtPicture *picture = &art->pictures[i];
        stream_count(stream, &picture->width, ART_PICTURE_SIDE_MAX);
        stream_count(stream, &picture->height, ART_PICTURE_SIDE_MAX);
        stream_count(stream, &picture->transparent, UINT32_MAX);
        section_span(stream, &picture->file);
        pixels += (uint64_t)picture->width * picture->height;
        require(stream, picture->width > 0 && picture->height > 0 && pixels <= ART_PIXELS_MAX);
    }
}

static void code_tile(StateStream *stream, const Art *art, ArtTile *tile)
{
    code_index(stream, &tile->picture, art->picture_count);
    if (stream->failed)
        return;
    const ArtPicture *picture = &art->pictures[tile->picture];
    code_index(stream, &tile->x, picture->width);
    code_index(stream, &tile->y, picture->height);
    stream_count(stream, &tile->width, picture->width - tile->x);
    stream_count(stream, &tile->height, picture->height - tile->y);
    code_vec(stream, &tile->offset);
    code_vec(stream, &tile->size);
    require(stream, tile->size.x >= 0 && tile->size.y >= 0);
    tile->frames =
        code_list(stream, tile->frames, sizeof(ArtFrame), &tile->frame_count, ART_FRAMES_MAX);
    for (uint32_t i = 0; i < tile->frame_count; i++) {
        code_index(stream, &tile->frames[i].tile, art->tile_count);
        stream_count(stream, &tile->frames[i].ms, ART_FRAME_MS_MAX);
    }
}

static void code_tiles(StateStream *stream, void *value)
{
    Art *art = value;
    art->tiles = code_list(stream, art->tiles, sizeof(ArtTile), &art->tile_count, ART_TILES_MAX);
    for (uint32_t i = 0; i < art->tile_count; i++)
        code_tile(stream, art, &art->tiles[i]);
}

static int32_t code_coordinate(StateStream *stream, int32_t value)
{
    uint32_t zigzag = value < 0 ? 2 * (uint32_t)-value - 1 : 2 * (uint32_t)value;
    stream_count(stream, &zigzag, 2 * ART_REACH);
    return zigzag & 1 ? -(int32_t)((zigzag + 1) / 2) : (int32_t)(zigzag / 2);
}

/* Only a cell that is not the right neighbour of the one before says where it is. */
static void code_cell(StateStream *stream, const Art *art, ArtCell *cell, const ArtCell *before)
{
    const bool follows = before && cell->row == before->row && cell->column == before->column + 1;
    uint32_t word = cell->tile << 4 | (uint32_t)cell->flips << 1 | follows;
    stream_count(stream, &word, UINT32_MAX);
    cell->tile = word >> 4;
    cell->flips = word >> 1 & ART_FLIPS_ALL;
    require(stream, cell->tile < art->tile_count && (before || !(word & 1)));
    if (before && word & 1) {
        cell->column = before->column + 1;
        cell->row = before->row;
        require(stream, cell->column <= ART_REACH);
        return;
    }
    cell->column = code_coordinate(stream, cell->column);
    cell->row = code_coordinate(stream, cell->row);
    require(stream, !before || cell->row > before->row ||
                        (cell->row == before->row && cell->column > before->column + 1));
}

static void code_sprite(StateStream *stream, const Art *art, ArtSprite *sprite)
{
    code_index(stream, &sprite->tile, art->tile_count);
    stream_byte(stream, &sprite->flips, ART_FLIPS_ALL);
    stream_byte(stream, &sprite->opacity, UINT8_MAX);
    code_vec(stream, &sprite->corner);
    code_vec(stream, &sprite->across);
    code_vec(stream, &sprite->down);
}

static void code_layers(StateStream *stream, void *value)
{
    Art *art = value;
    art->layers =
        code_list(stream, art->layers, sizeof(ArtLayer), &art->layer_count, ART_LAYERS_MAX);
    uint32_t cells_left = ART_CELLS_MAX;
    uint32_t sprites_left = ART_SPRITES_MAX;
    for (uint32_t i = 0; i < art->layer_count; i++) {
        ArtLayer *layer = &art->layers[i];
        stream_byte(stream, &layer->flags, ART_LAYER_FLAGS_ALL);
        stream_count(stream, &layer->tint, UINT32_MAX);
        code_vec(stream, &layer->offset);
        code_vec(stream, &layer->parallax);
        layer->cells =
            code_list(stream, layer->cells, sizeof(ArtCell), &layer->cell_count, cells_left);
        cells_left -= layer->cell_count;
        for (uint32_t at = 0; at < layer->cell_count; at++)
            code_cell(stream, art, &layer->cells[at], at > 0 ? &layer->cells[at - 1] : NULL);
        layer->sprites = code_list(stream, layer->sprites, sizeof(ArtSprite), &layer->sprite_count,
                                   sprites_left);
        sprites_left -= layer->sprite_count;
        for (uint32_t at = 0; at < layer->sprite_count; at++)
            code_sprite(stream, art, &layer->sprites[at]);
    }
}

static SectionCoder *const sections[] = {code_map, code_pictures, code_tiles, code_layers, NULL};

Bytes art_write(const Art *art)
{
    return sections_write(sections, art);
}

bool art_read(Art *art, Bytes file)
{
    *art = (Art){0};
    return file.size <= ART_BYTES_MAX && sections_read(sections, art, file);
}
