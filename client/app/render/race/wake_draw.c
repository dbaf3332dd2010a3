#include "client/app/render/race/wake_draw.h"

#include "shared/base/memory.h"

enum { PIECES = 14 };

/* A longer step between two points of a trail is a respawn. */
static const double longest_step = 3;

typedef struct {
    Canvas *canvas;
    Vec2 from, to;
    Vec2 across;     /* the unit vector to the left of the piece */
    Vec2 was_across; /* the same for the piece before it */
    Vec2 spot;       /* for a particle: beside `to`, and the same in every frame */
    double strength; /* 1 at the racer, and 0 at the trail's end */
    double size;     /* of a particle, in metres */
    Colour colour;
    double opacity;
} Piece;

static void draw_streak(const Piece *piece)
{
    const double strength = piece->strength;
    const double glare = 0.6 * strength * vec_distance(piece->from, piece->to);
    canvas_line(piece->canvas, piece->from, piece->to, 0.7 * strength,
                colour_fade(piece->colour, 0.3 * strength));
    canvas_line(piece->canvas, piece->from, piece->to, 0.14 * strength,
                colour_fade(palette.ink, glare * piece->opacity));
}

static void draw_bubble(const Piece *piece)
{
    canvas_circle(piece->canvas, piece->spot, piece->size, colour_fade(piece->colour, 0.3));
    canvas_ring(piece->canvas, piece->spot, piece->size, 0.05,
                colour_fade(palette.foam, piece->opacity));
}

static void draw_heart(const Piece *piece)
{
    const Vec2 at = piece->spot;
    const double size = piece->size;
    const Colour colour = colour_fade(palette.tongue, piece->opacity);
    for (int side = -1; side <= 1; side += 2)
        canvas_circle(piece->canvas, (Vec2){at.x + 0.5 * size * side, at.y + 0.35 * size},
                      0.58 * size, colour);
    const Vec2 tip[] = {{at.x - size, at.y + 0.05 * size},
                        {at.x + size, at.y + 0.05 * size},
                        {at.x, at.y - 1.1 * size}};
    canvas_polygon(piece->canvas, tip, COUNT_OF(tip), colour);
}

static void draw_star(const Piece *piece)
{
    for (int i = 0; i < 2; i++) {
        const Vec2 ray = {i * 1.4 * piece->size, (1 - i) * 1.4 * piece->size};
        const Vec2 waist = vec_scale(vec_left(ray), 0.3);
        const Vec2 points[] = {vec_add(piece->spot, ray), vec_add(piece->spot, waist),
                               vec_sub(piece->spot, ray), vec_sub(piece->spot, waist)};
        canvas_polygon(piece->canvas, points, COUNT_OF(points),
                       colour_fade(palette.gold, piece->opacity));
    }
}

static void draw_rainbow(const Piece *piece)
{
    static const Colour bands[] = {{176, 120, 255, 255},
                                   {80, 170, 255, 255},
                                   {96, 220, 120, 255},
                                   {255, 214, 80, 255},
                                   {255, 92, 92, 255}};
    const double width = 0.16;
    const double fading = max_real(piece->strength - 1.0 / PIECES, 0);
    for (size_t i = 0; i < COUNT_OF(bands); i++) {
        const double edge = width * (2.5 - (double)i);
        const Colour near = colour_fade(bands[i], piece->strength * piece->opacity);
        const Colour far = colour_fade(bands[i], fading * piece->opacity);
        canvas_shaded(piece->canvas,
                      (const Vec2[]){vec_along(piece->from, piece->was_across, edge),
                                     vec_along(piece->from, piece->was_across, edge - width),
                                     vec_along(piece->to, piece->across, edge - width),
                                     vec_along(piece->to, piece->across, edge)},
                      (const Colour[]){near, near, far, far});
    }
}

static const struct {
    void (*draw)(const Piece *piece);
    uint32_t every; /* this many of the trail's points have one piece */
} styles[WAKE_COUNT] = {
    [WAKE_STREAK] = {draw_streak, 1},   [WAKE_BUBBLES] = {draw_bubble, 2},
    [WAKE_HEARTS] = {draw_heart, 2},    [WAKE_STARS] = {draw_star, 2},
    [WAKE_RAINBOW] = {draw_rainbow, 1},
};

void wake_draw(const Frame *frame, const Trail *trail, Vec2 pos, Wake wake, Colour colour)
{
    Piece piece = {frame->canvas, .to = pos, .colour = colour, .opacity = colour.a / 255.0};
    for (uint32_t age = 0; styles[wake].draw && age < trail_length(trail) && age < PIECES; age++) {
        const uint32_t serial = trail->added - age;
        piece.from = piece.to;
        piece.to = trail_at(trail, age);
        const double step = vec_distance(piece.from, piece.to);
        if (step > longest_step)
            return;
        if (step < 0.03 || serial % styles[wake].every != 0)
            continue;
        const Vec2 across = vec_left(vec_unit(vec_sub(piece.to, piece.from)));
        piece.was_across = vec_length(piece.across) > 0 ? piece.across : across;
        piece.across = across;
        piece.strength = 1 - (double)age / PIECES;
        piece.size = (0.26 + 0.05 * sin(serial * 1.7)) * sqrt(piece.strength);
        piece.spot = vec_along(piece.to, across, 0.5 * sin(serial * 1.2) * (1.2 - piece.strength));
        styles[wake].draw(&piece);
    }
}
