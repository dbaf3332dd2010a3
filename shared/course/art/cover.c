#include "shared/course/art/cover.h"

#include <stdlib.h>

/* A shape is probed at its middle, and part of the way from there to four of its corners. */
enum { PROBES = 5, WORK_MAX = 20000000 };

typedef struct {
    Vec2 points[PROBES]; /* in the map's pixels */
    unsigned covered;    /* a bit for each */
} Probes;

static Probes probes_of(const Art *art, const Shape *shape)
{
    Vec2 middle = {0, 0};
    for (uint32_t i = 0; i < shape->corner_count; i++)
        middle = vec_along(middle, shape->corners[i].pos, 1.0 / shape->corner_count);
    Probes probes = {0};
    for (uint32_t i = 0; i < PROBES; i++) {
        const Vec2 corner = shape->corners[i % 4 * shape->corner_count / 4].pos;
        const Vec2 point = vec_lerp(middle, corner, i < 4 ? 0.7 : 0);
        probes.points[i] = (Vec2){point.x * art->cell.x, -point.y * art->cell.x};
    }
    return probes;
}

static bool is_ground(const ArtLayer *layer)
{
    return !(layer->flags & ART_LAYER_IMAGE) && layer->tint >> 24 >= 128 &&
           layer->parallax.x == 1 && layer->parallax.y == 1;
}

static bool sprite_holds(const ArtSprite *sprite, Vec2 point)
{
    const Vec2 from = vec_sub(point, sprite->corner);
    const double across = vec_dot(from, sprite->across);
    const double down = vec_dot(from, sprite->down);
    return across > 0 && across < vec_dot(sprite->across, sprite->across) && down > 0 &&
           down < vec_dot(sprite->down, sprite->down);
}

/* A tile that is larger than the grid reaches up and to the right of its cell. */
static bool cells_hold(const Art *art, const ArtLayer *layer, Vec2 point, uint32_t *work)
{
    enum { REACH = 8 };
    const int32_t column = (int32_t)clamp(floor(point.x / art->cell.x), -ART_REACH, ART_REACH);
    const int32_t top = (int32_t)clamp(floor(point.y / art->cell.y), -ART_REACH, ART_REACH);
    for (int32_t row = top; layer->cell_count > 0 && row < top + REACH; row++) {
        *work += 4;
        for (uint32_t i = art_cell_from(layer, column - REACH + 1, row); i < layer->cell_count;
             i++) {
            const ArtCell *cell = &layer->cells[i];
            if (cell->row != row || cell->column > column)
                break;
            const ArtTile *tile = &art->tiles[cell->tile];
            const double across = point.x - cell->column * art->cell.x - tile->offset.x;
            const double up = (row + 1) * art->cell.y + tile->offset.y - point.y;
            if (across >= 0 && across <= tile->size.x && up >= 0 && up <= tile->size.y)
                return true;
        }
    }
    return false;
}

static void probe_layer(const Art *art, const ArtLayer *layer, Probes *probes, uint32_t *work)
{
    for (int i = 0; i < PROBES; i++) {
        const Vec2 point = vec_sub(probes->points[i], layer->offset);
        bool held = probes->covered >> i & 1 || cells_hold(art, layer, point, work);
        for (uint32_t at = 0; !held && at < layer->sprite_count; at++, ++*work)
            held = sprite_holds(&layer->sprites[at], point);
        probes->covered |= (unsigned)held << i;
        ++*work;
    }
}

/* The work is bounded, since the art may be a stranger's. Shapes past it keep the built-in look. */
bool *art_cover(const Art *art, const Geometry *geometry)
{
    bool *covered = allocate(geometry->shape_count + 1, sizeof *covered);
    uint32_t work = 0;
    for (uint32_t shape = 0; shape < geometry->shape_count && work < WORK_MAX; shape++) {
        Probes probes = probes_of(art, &geometry->shapes[shape]);
        for (uint32_t i = 0; i < art->layer_count; i++)
            if (is_ground(&art->layers[i]))
                probe_layer(art, &art->layers[i], &probes, &work);
        covered[shape] = __builtin_popcount(probes.covered) >= PROBES - 1;
    }
    return covered;
}
