#include "client/app/gfx/rasteriser.h"

#include <string.h>

/* Where an edge crosses a row of pixels. */
typedef struct {
    double x;
    Colour colour;
} Crossing;

static Crossing crossing(const Vertex *top, const Vertex *bottom, double y)
{
    const double share = (y - top->y) / (bottom->y - top->y);
    return (Crossing){lerp(top->x, bottom->x, share),
                      colour_mix(top->colour, bottom->colour, share)};
}

/* The first pixel whose centre is at or beyond `edge`. Triangles that share an edge so cover each
 * pixel once. */
static int first_pixel(double edge, int count)
{
    return (int)clamp(ceil(edge - 0.5), 0, count);
}

static uint8_t blend(unsigned under, unsigned over, unsigned opacity)
{
    return (uint8_t)((under * (UINT8_MAX - opacity) + over * opacity + UINT8_MAX / 2) / UINT8_MAX);
}

static void fill_span(Colour *row, int width, Crossing left, Crossing right)
{
    const bool flat = memcmp(&left.colour, &right.colour, sizeof(Colour)) == 0;
    const int end = first_pixel(right.x, width);
    for (int x = first_pixel(left.x, width); x < end; x++) {
        const Colour over =
            flat ? left.colour
                 : colour_mix(left.colour, right.colour, (x + 0.5 - left.x) / (right.x - left.x));
        row[x] = over.a == UINT8_MAX
                     ? over
                     : (Colour){blend(row[x].r, over.r, over.a), blend(row[x].g, over.g, over.a),
                                blend(row[x].b, over.b, over.a), UINT8_MAX};
    }
}

static void order(const Vertex **upper, const Vertex **lower)
{
    const Vertex *was = *upper;
    if (was->y > (*lower)->y) {
        *upper = *lower;
        *lower = was;
    }
}

static void fill_triangle(SDL_Surface *surface, const Vertex *top, const Vertex *middle,
                          const Vertex *bottom)
{
    order(&top, &middle);
    order(&middle, &bottom);
    order(&top, &middle);
    const int end = first_pixel(bottom->y, surface->h);
    for (int row = first_pixel(top->y, surface->h); row < end; row++) {
        const double y = row + 0.5;
        const Crossing a = crossing(top, bottom, y);
        const Crossing b = y < middle->y ? crossing(top, middle, y) : crossing(middle, bottom, y);
        fill_span((Colour *)surface->pixels + (ptrdiff_t)row * surface->w, surface->w,
                  a.x < b.x ? a : b, a.x < b.x ? b : a);
    }
}

SDL_Surface *rasterise(const Canvas *canvas)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, (int)canvas->size.x, (int)canvas->size.y, 32, SDL_PIXELFORMAT_RGBA32);
    if (!surface)
        return NULL;
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0, 0, 0));
    for (size_t i = 0; i < canvas->batch_count; i++) {
        const DrawBatch *batch = &canvas->batches[i];
        const Vertex *vertices = &canvas->vertices[batch->first_vertex];
        const uint32_t *indices = &canvas->indices[batch->first_index];
        for (size_t j = 0; j < batch->index_count; j += 3)
            fill_triangle(surface, &vertices[indices[j]], &vertices[indices[j + 1]],
                          &vertices[indices[j + 2]]);
    }
    return surface;
}
