/* The rig in a night storm: racing cloud, platforms with flares, a heavy sea, rain, lightning. */
#include "client/app/render/places/scenery.h"

static const Colour silhouette = {30, 35, 46, 255}, flame = {255, 150, 60, 255};
static const Colour lightning = {214, 222, 255, 255};

/* One strike in each period, at a random moment of it. It fades once, and never flickers. */
static void draw_lightning(const Frame *frame, const Vista *vista)
{
    const double period = 7;
    const double fading = 0.7;
    Random random = {hash_mix(1, (uint64_t)(vista->now / period))};
    const double age = fmod(vista->now, period) - random_between(&random, 1, period - 2);
    if (age < 0 || age > fading)
        return;
    const double strength = (1 - age / fading) * (1 - age / fading);
    canvas_box(frame->canvas, (Bounds){{0, 0}, frame->size},
               colour_fade(lightning, 0.2 * strength));
    Vec2 at = {frame->size.x * random_between(&random, 0.1, 0.9), vista->horizon * 0.15};
    canvas_glow(frame->canvas, at, 260, colour_fade(lightning, 0.5 * strength));
    while (at.y < vista->horizon) {
        const double sway = random_between(&random, -26, 26);
        const Vec2 next = {at.x + sway,
                           min_real(at.y + random_between(&random, 16, 44), vista->horizon)};
        canvas_line(frame->canvas, at, next, 8, colour_fade(lightning, 0.16 * strength));
        canvas_line(frame->canvas, at, next, 2.2, colour_fade(lightning, strength));
        if (random_below(&random, 3) == 0)
            canvas_line(frame->canvas, at, (Vec2){at.x - 2 * sway, at.y + 36}, 1.2,
                        colour_fade(lightning, 0.6 * strength));
        at = next;
    }
}

static void draw_cloud_bank(Canvas *canvas, const Plot *plot, double height, Colour colour)
{
    Random *random = plot->random;
    const double base = plot->foot.y * height;
    canvas_box(canvas, (Bounds){{plot->foot.x, 0}, {plot->foot.x + plot->width, base}}, colour);
    for (int i = 0; i < 2; i++) {
        const double radius = random_between(random, 0.35, 0.7) * plot->width;
        const Vec2 at = {plot->foot.x + plot->width * i / 2,
                         base + random_between(random, -12, 14)};
        canvas_ellipse(canvas, at, (Vec2){radius, radius * 0.34}, (Vec2){1, 0}, colour);
    }
}

static void draw_far_cloud(const Frame *frame, const Plot *plot)
{
    draw_cloud_bank(frame->canvas, plot, 0.46, (Colour){50, 56, 70, 255});
}

static void draw_middle_cloud(const Frame *frame, const Plot *plot)
{
    draw_cloud_bank(frame->canvas, plot, 0.29, (Colour){37, 42, 55, 255});
}

static void draw_near_cloud(const Frame *frame, const Plot *plot)
{
    draw_cloud_bank(frame->canvas, plot, 0.1, (Colour){25, 28, 39, 255});
}

/* A braced tower from `foot` up to `top`, which narrows from one half-width to the other. */
static void draw_lattice(Canvas *canvas, Vec2 foot, Vec2 top, Vec2 halves, int bays, double width,
                         Colour colour)
{
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 low = {foot.x + side * halves.x, foot.y};
        const Vec2 high = {top.x + side * halves.y, top.y};
        const Vec2 other_low = {foot.x - side * halves.x, foot.y};
        const Vec2 other_high = {top.x - side * halves.y, top.y};
        canvas_line(canvas, low, high, width, colour);
        for (int i = 0; i < bays; i++)
            canvas_line(canvas, vec_lerp(low, high, (double)i / bays),
                        vec_lerp(other_low, other_high, (i + 1.0) / bays), width * 0.4, colour);
    }
}

static void draw_platform(Canvas *canvas, const Plot *plot, double size, Colour colour)
{
    Random *random = plot->random;
    const Vec2 foot = {plot->foot.x + random_between(random, 0, plot->width / 3),
                       plot->foot.y + 14};
    const Vec2 deck = {foot.x, foot.y - 0.36 * size};
    const double way = random_below(random, 2) ? 1 : -1;
    for (int side = -1; side <= 1; side += 2)
        draw_lattice(canvas, (Vec2){foot.x + side * 0.28 * size, foot.y},
                     (Vec2){foot.x + side * 0.25 * size, deck.y}, (Vec2){0.1 * size, 0.09 * size},
                     2, size / 36, colour);
    for (int i = -3; i < 3; i++) {
        const double left = deck.x + i * 0.15 * size;
        const double height = size * random_between(random, 0.07, 0.22);
        canvas_box(canvas, (Bounds){{left, deck.y - height}, {left + 0.15 * size, deck.y}}, colour);
        for (int lamp = 1; lamp <= 2; lamp++) {
            const Vec2 at = {left + lamp * 0.05 * size,
                             deck.y - height * random_between(random, 0.2, 0.8)};
            canvas_box(canvas, bounds_around(at, size / 150), colour_fade(palette.lamp, 0.75));
        }
    }
    const Vec2 crown = {deck.x - way * 0.14 * size, deck.y - 0.85 * size};
    draw_lattice(canvas, (Vec2){crown.x, deck.y}, crown, (Vec2){0.11 * size, 0.02 * size}, 6,
                 size / 70, colour);
    canvas_glow(canvas, crown, size / 22,
                colour_fade(palette.danger, 0.7 + 0.3 * sin(plot->now * 2 + size)));
    const Vec2 flare = {deck.x + way * 0.8 * size, deck.y - 0.5 * size};
    draw_lattice(canvas, (Vec2){deck.x + way * 0.4 * size, deck.y}, flare,
                 (Vec2){0.04 * size, 0.008 * size}, 5, size / 90, colour);
    const double lick = size * (0.075 + 0.012 * sin(plot->now * 7 + size));
    const Vec2 lean = vec_unit((Vec2){-1, -0.7});
    canvas_glow(canvas, flare, size * 0.6, colour_fade(flame, 0.36));
    canvas_ellipse(canvas, vec_along(flare, lean, lick), (Vec2){lick, lick * 0.32}, lean, flame);
    canvas_ellipse(canvas, vec_along(flare, lean, lick / 2), (Vec2){lick / 2, lick * 0.16}, lean,
                   palette.sun);
}

static void draw_far_platform(const Frame *frame, const Plot *plot)
{
    draw_platform(frame->canvas, plot, random_between(plot->random, 60, 85),
                  (Colour){58, 66, 78, 255});
}

static void draw_near_platform(const Frame *frame, const Plot *plot)
{
    draw_platform(frame->canvas, plot, random_between(plot->random, 170, 220), silhouette);
}

/* One rank of waves, which hides the sea behind it. */
static void draw_rollers(const Frame *frame, const Vista *vista, int rank, Colour colour)
{
    const double step = 20;
    const double level = vista->horizon + 6 + rank * (12 + 9 * rank);
    const double height = 4 + 3.5 * rank;
    Vec2 last = {0, 0};
    for (int i = 0; (i - 1) * step < frame->size.x; i++) {
        const double along = (i * step + vista->eye.x * (3 + rank)) / (26 + 11 * rank) + rank * 2;
        const double crest =
            sin(along + vista->now * 1.3) * 0.7 + sin(along * 0.43 - vista->now) * 0.3;
        const Vec2 at = {i * step, level - height * crest};
        if (i > 0) {
            canvas_polygon(
                frame->canvas,
                (Vec2[]){last, at, {at.x, level + height + 1}, {last.x, level + height + 1}}, 4,
                colour);
            if (crest > 0.2)
                canvas_line(frame->canvas, last, at, 1.6, colour_fade(rig_theme.foam, 0.4 * crest));
        }
        last = at;
    }
    canvas_box(frame->canvas, (Bounds){{0, level + height}, frame->size}, colour);
}

static void draw_backdrop(const Frame *frame, const Vista *vista)
{
    enum { RANKS = 4 };
    const Colour sea = {48, 62, 72, 255};
    scenery_draw_sky(
        frame, vista,
        (Colour[]){{50, 56, 70, 255}, {58, 65, 79, 255}, {80, 88, 98, 255}, {112, 112, 108, 255}});
    canvas_box(frame->canvas, (Bounds){{0, vista->horizon}, frame->size}, sea);
    scenery_draw_layer(frame, vista, (SceneryLayer){0.5, 150, draw_far_cloud, 8});
    scenery_draw_layer(frame, vista, (SceneryLayer){0.9, 200, draw_middle_cloud, 18});
    draw_lightning(frame, vista);
    scenery_draw_layer(frame, vista, (SceneryLayer){1.4, 260, draw_near_cloud, 34});
    scenery_draw_layer(frame, vista, (SceneryLayer){1.2, 430, draw_far_platform, 0});
    for (int rank = 0; rank < RANKS; rank++) {
        if (rank == 1)
            scenery_draw_layer(frame, vista, (SceneryLayer){3.2, 860, draw_near_platform, 0});
        draw_rollers(frame, vista, rank,
                     colour_mix(sea, rig_theme.deep, (rank + 0.5) / (RANKS + 1)));
    }
}

static void draw_raindrop(Canvas *canvas, Vec2 at, double nearness, double phase)
{
    (void)phase;
    canvas_line(canvas, at, vec_along(at, (Vec2){-13, 32}, nearness), 1.1,
                colour_fade(lightning, 0.3 * nearness));
}

static void draw_rain(const Frame *frame, const Vista *vista)
{
    scenery_draw_flurry(frame, vista, (Flurry){150, {-440, 1080}, draw_raindrop});
}

const Theme rig_theme = {
    .heading = "THE RIG",
    .backdrop = draw_backdrop,
    .weather = draw_rain,
    .ground = MATERIAL_STEEL,
    .rock = {20, 22, 28, 255},
    .rock_lit = {42, 44, 52, 255},
    .kerb = {238, 204, 96, 255},
    .girder = {226, 178, 48, 255},
    .girder_dark = {84, 66, 30, 255},
    .light = {24, 30, 42, 255},
    .wall = {44, 49, 60, 255},
    .wall_lit = {52, 57, 68, 255},
    .support = {28, 32, 42, 220},
    .water = {34, 88, 100, 255},
    .deep = {8, 16, 24, 255},
    .foam = {214, 232, 232, 255},
    .swell = 1.9,
};
