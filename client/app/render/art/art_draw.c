#include "client/app/render/art/art_draw.h"

/* A frame's work is bounded, whatever the art asks for. What is past it is not drawn. */
enum { TILES_TRIED_MAX = 100000, WINDOWS_FILLED_MAX = 48 };

typedef struct {
    Canvas *canvas;
    const LoadedArt *loaded;
    uint64_t ms;
    int tries_left;
    double pixels_left;

    /* Of the layer that is being drawn. */
    Transform space; /* from the map's pixels */
    Bounds view;     /* in the map's pixels */
    Colour tint;
} ArtPen;

static Colour colour_of(Argb argb)
{
    return (Colour){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                    (uint8_t)(argb >> 24)};
}

static bool spend_try(ArtPen *pen)
{
    return pen->pixels_left > 0 && pen->tries_left-- > 0;
}

/* `at` is a corner of the tile as it is drawn, in shares of its size. */
static Vec2 source_of(const ArtTile *tile, const ArtPicture *picture, unsigned flips, Vec2 at)
{
    at = (Vec2){flips & ART_FLIP_X ? 1 - at.x : at.x, flips & ART_FLIP_Y ? 1 - at.y : at.y};
    if (flips & ART_FLIP_DIAGONAL)
        at = (Vec2){at.y, at.x};
    return (Vec2){(tile->x + at.x * tile->width) / picture->width,
                  (tile->y + at.y * tile->height) / picture->height};
}

/* An upright tile is snapped to whole pixels, so that it meets its neighbours without a seam and
 * takes nothing from the next tile of its sheet. */
static void draw_tile(ArtPen *pen, const ArtTile *tile, const ArtSprite *place)
{
    static const Vec2 corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const bool upright = place->across.y == 0;
    Vec2 pixels[4];
    Bounds box;
    for (int i = 0; i < 4; i++) {
        const Vec2 along = vec_along(place->corner, place->across, corners[i].x);
        pixels[i] = transform_to_pixels(pen->space, vec_along(along, place->down, corners[i].y));
        if (upright)
            pixels[i] = (Vec2){floor(pixels[i].x + 0.499), floor(pixels[i].y + 0.499)};
        box = bounds_union(i > 0 ? box : (Bounds){pixels[0], pixels[0]},
                           (Bounds){pixels[i], pixels[i]});
    }
    const Vec2 size = pen->canvas->size;
    const double width = min_real(box.max.x, size.x) - max_real(box.min.x, 0);
    const double height = min_real(box.max.y, size.y) - max_real(box.min.y, 0);
    if (width <= 0 || height <= 0)
        return;
    pen->pixels_left -= width * height;
    Vec2 source[4];
    for (int i = 0; i < 4; i++)
        source[i] =
            source_of(tile, &pen->loaded->art.pictures[tile->picture], place->flips, corners[i]);
    canvas_picture(pen->canvas, tile->picture, pixels, source,
                   colour_fade(pen->tint, place->opacity / (double)UINT8_MAX));
}

static void draw_cell(ArtPen *pen, const ArtCell *cell)
{
    const Art *art = &pen->loaded->art;
    const ArtTile *tile = art_tile_at(art, cell->tile, pen->ms);
    const Vec2 size =
        cell->flips & ART_FLIP_DIAGONAL ? (Vec2){tile->size.y, tile->size.x} : tile->size;
    const Vec2 corner = {cell->column * art->cell.x, (cell->row + 1) * art->cell.y - size.y};
    draw_tile(pen, tile,
              &(ArtSprite){cell->tile,
                           cell->flips,
                           UINT8_MAX,
                           vec_add(corner, tile->offset),
                           {size.x, 0},
                           {0, size.y}});
}

static int32_t index_at(double pixels, double side)
{
    return (int32_t)clamp(floor(pixels / side), -2.0 * ART_REACH, 2.0 * ART_REACH);
}

static void draw_cells(ArtPen *pen, const ArtLayer *layer)
{
    const Vec2 cell = pen->loaded->art.cell;
    const Vec2 low = vec_sub(pen->view.min, pen->loaded->reach.max);
    const Vec2 high = vec_sub(pen->view.max, pen->loaded->reach.min);
    const int32_t left = index_at(low.x, cell.x);
    const int32_t right = index_at(high.x, cell.x);
    const int32_t top = (int32_t)max_real(index_at(low.y, cell.y), layer->cells[0].row);
    const int32_t bottom =
        (int32_t)min_real(index_at(high.y, cell.y), layer->cells[layer->cell_count - 1].row);
    for (int32_t step = 0; step <= bottom - top && spend_try(pen); step++) {
        const int32_t row = layer->flags & ART_LAYER_UPWARDS ? bottom - step : top + step;
        const uint32_t first = art_cell_from(layer, left, row);
        const uint32_t end = art_cell_from(layer, right + 1, row);
        for (uint32_t i = 0; first + i < end && spend_try(pen); i++)
            draw_cell(pen,
                      &layer->cells[layer->flags & ART_LAYER_LEFTWARDS ? end - 1 - i : first + i]);
    }
}

typedef struct {
    double first;
    int count;
} Copies;

/* Along one axis, the copies of a sprite that are in view. */
static Copies copies_of(bool repeats, double start, double side, double low, double high)
{
    if (!repeats || side < 1)
        return (Copies){start, 1};
    const double first = start + floor((low - start) / side) * side;
    return (Copies){first, (int)min_real(ceil((high - first) / side), TILES_TRIED_MAX)};
}

static void draw_sprite(ArtPen *pen, const ArtLayer *layer, ArtSprite sprite)
{
    const Copies columns = copies_of(layer->flags & ART_LAYER_REPEAT_X, sprite.corner.x,
                                     sprite.across.x, pen->view.min.x, pen->view.max.x);
    const Copies rows = copies_of(layer->flags & ART_LAYER_REPEAT_Y, sprite.corner.y, sprite.down.y,
                                  pen->view.min.y, pen->view.max.y);
    const ArtTile *tile = art_tile_at(&pen->loaded->art, sprite.tile, pen->ms);
    for (int row = 0; row < rows.count && spend_try(pen); row++)
        for (int column = 0; column < columns.count && spend_try(pen); column++) {
            sprite.corner =
                (Vec2){columns.first + column * sprite.across.x, rows.first + row * sprite.down.y};
            draw_tile(pen, tile, &sprite);
        }
}

/* A layer lies as the map has it when the view's centre is at the parallax origin. */
static void enter_layer(ArtPen *pen, const ArtLayer *layer, bool parallax)
{
    const Art *art = &pen->loaded->art;
    const Canvas *canvas = pen->canvas;
    Transform space = {canvas->space.origin, canvas->space.scale / art->cell.x, false};
    const Vec2 away =
        vec_sub(transform_from_pixels(space, vec_scale(canvas->size, 0.5)), art->parallax_origin);
    const Vec2 lag = {(1 - layer->parallax.x) * away.x, (1 - layer->parallax.y) * away.y};
    space.origin = transform_to_pixels(space, vec_along(layer->offset, lag, parallax));
    pen->space = space;
    pen->view = (Bounds){transform_from_pixels(space, (Vec2){0, 0}),
                         transform_from_pixels(space, canvas->size)};
    pen->tint = colour_of(layer->tint);
}

static bool draw_layers(const Frame *frame, const LoadedArt *loaded, unsigned side)
{
    const Vec2 size = frame->canvas->size;
    ArtPen pen = {frame->canvas, loaded, (uint64_t)(max_real(frame->now, 0) * 1000),
                  TILES_TRIED_MAX, .pixels_left = WINDOWS_FILLED_MAX * size.x * size.y};
    bool any = false;
    for (uint32_t i = 0; i < loaded->art.layer_count; i++) {
        const ArtLayer *layer = &loaded->art.layers[i];
        if ((layer->flags & ART_LAYER_FRONT) != side)
            continue;
        any = true;
        enter_layer(&pen, layer, !frame->reduced_motion);
        if (layer->cell_count > 0)
            draw_cells(&pen, layer);
        for (uint32_t at = 0; at < layer->sprite_count; at++)
            draw_sprite(&pen, layer, layer->sprites[at]);
    }
    return any;
}

void art_draw_back(const Frame *frame, const LoadedArt *loaded)
{
    if (loaded->art.background)
        canvas_box(frame->canvas, canvas_visible(frame->canvas), colour_of(loaded->art.background));
    draw_layers(frame, loaded, 0);
}

bool art_draw_front(const Frame *frame, const LoadedArt *loaded)
{
    return draw_layers(frame, loaded, ART_LAYER_FRONT);
}

bool art_hides_backdrop(const LoadedArt *loaded)
{
    return loaded && loaded->art.background >> 24 == UINT8_MAX;
}
