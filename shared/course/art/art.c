#include "shared/course/art/art.h"

#include <stdlib.h>

void art_destroy(Art *art)
{
    for (uint32_t i = 0; i < art->tile_count; i++)
        free(art->tiles[i].frames);
    for (uint32_t i = 0; i < art->layer_count; i++) {
        free(art->layers[i].cells);
        free(art->layers[i].sprites);
    }
    free(art->pictures);
    free(art->tiles);
    free(art->layers);
    *art = (Art){0};
}

const ArtTile *art_tile_at(const Art *art, uint32_t tile, uint64_t ms)
{
    const ArtTile *own = &art->tiles[tile];
    uint32_t cycle = 0;
    for (uint32_t i = 0; i < own->frame_count; i++)
        cycle += own->frames[i].ms;
    if (cycle == 0)
        return own->frame_count > 0 ? &art->tiles[own->frames[0].tile] : own;
    const ArtFrame *frame = own->frames;
    for (ms %= cycle; ms >= frame->ms; frame++)
        ms -= frame->ms;
    return &art->tiles[frame->tile];
}

uint32_t art_cell_from(const ArtLayer *layer, int32_t column, int32_t row)
{
    uint32_t low = 0;
    for (uint32_t high = layer->cell_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const ArtCell *cell = &layer->cells[middle];
        if (cell->row < row || (cell->row == row && cell->column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
