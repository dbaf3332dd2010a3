/* The sea caves: ranks of dripstone in a green glow, crystals, glow-worms and drips. */
#include "client/app/render/places/scenery.h"

static const Colour glow = {70, 240, 200, 255}, amethyst = {200, 120, 255, 255};

/* A tapering spike from `root`, whose tip is `length` below it. A negative length points up. */
static void draw_spike(Canvas *canvas, Vec2 root, double half, double length, Colour colour)
{
    const double knee = root.y + length * 0.35;
    canvas_polygon(canvas,
                   (Vec2[]){{root.x - half, root.y},
                            {root.x + half, root.y},
                            {root.x + half * 0.45, knee},
                            {root.x - half * 0.4, knee}},
                   4, colour);
    canvas_polygon(canvas,
                   (Vec2[]){{root.x - half * 0.4, knee},
                            {root.x + half * 0.45, knee},
                            {root.x, root.y + length}},
                   3, colour);
}

/* Stalactites over stalagmites, which here and there have grown together. */
static void draw_dripstone(Canvas *canvas, const Plot *plot, double reach, double shore,
                           Colour colour)
{
    Random *random = plot->random;
    const double floor = plot->foot.y + shore;
    for (int i = 0; i < 4; i++) {
        const double x = plot->foot.x + plot->width * (i + random_between(random, 0, 0.6)) / 4;
        const double length = random_between(random, 0.5, 1);
        draw_spike(canvas, (Vec2){x, -2}, plot->width * 0.3, floor * reach * length * length,
                   colour);
    }
    const double x = plot->foot.x + random_between(random, 0, plot->width);
    const bool column = random_below(random, 3) == 0;
    const double half = plot->width * (column ? 0.3 : 0.16);
    const double height = floor * (column ? 0.85 : random_between(random, 0.12, 0.3));
    if (column)
        draw_spike(canvas, (Vec2){x, -2}, half * 1.3, floor * 0.95, colour);
    draw_spike(canvas, (Vec2){x, floor}, half, -height, colour);
    draw_spike(canvas, (Vec2){x + half, floor}, half * 0.7, -floor * 0.1, colour);
    const Colour mirrored = colour_fade(colour, 0.7);
    canvas_shaded(canvas,
                  (Vec2[]){{x - half, floor},
                           {x + half * 1.7, floor},
                           {x + half * 0.3, floor + height * 0.3},
                           {x, floor + height * 0.3}},
                  (Colour[]){mirrored, mirrored, colour_fade(colour, 0), colour_fade(colour, 0)});
}

static void draw_far_rank(const Frame *frame, const Plot *plot)
{
    draw_dripstone(frame->canvas, plot, 0.66, 1, (Colour){20, 88, 86, 255});
}

static void draw_middle_rank(const Frame *frame, const Plot *plot)
{
    draw_dripstone(frame->canvas, plot, 0.5, 14, (Colour){13, 60, 64, 255});
}

static void draw_near_rank(const Frame *frame, const Plot *plot)
{
    draw_dripstone(frame->canvas, plot, 0.3, 40, (Colour){9, 38, 46, 255});
}

/* Daylight, from a hole in the roof. */
static void draw_shaft(const Frame *frame, const Plot *plot)
{
    const double x = plot->foot.x + random_between(plot->random, 0, plot->width / 2);
    const Colour light = {190, 255, 220, (uint8_t)(52 + 10 * sin(plot->now * 0.5 + plot->width))};
    const Colour clear = colour_fade(light, 0);
    for (int side = -1; side <= 1; side += 2)
        canvas_shaded(frame->canvas,
                      (Vec2[]){{x, 0},
                               {x + 26 * side, 0},
                               {x - 150 + 90 * side, plot->foot.y},
                               {x - 150, plot->foot.y}},
                      (Colour[]){light, clear, clear, colour_fade(light, 0.5)});
}

static void draw_crystals(const Frame *frame, const Plot *plot)
{
    Random *random = plot->random;
    const Vec2 root = {plot->foot.x + random_between(random, 0, plot->width), plot->foot.y + 42};
    const Colour colour = random_below(random, 3) ? amethyst : glow;
    const double pulse = 0.3 + 0.07 * sin(plot->now + random_between(random, 0, 2 * PI));
    canvas_glow(frame->canvas, (Vec2){root.x, root.y - 14}, 90, colour_fade(colour, pulse));
    for (int i = -2; i <= 2; i++) {
        const double lean = i * 0.36 + random_between(random, -0.1, 0.1);
        const Vec2 way = {sin(lean), -cos(lean)};
        const double length = random_between(random, 34, 50) - 9 * fabs((double)i);
        const Vec2 shoulder = vec_along(root, way, length * 0.78);
        for (int side = -1; side <= 1; side += 2)
            canvas_polygon(frame->canvas,
                           (Vec2[]){root, vec_along(shoulder, vec_left(way), 5 * side),
                                    vec_along(root, way, length)},
                           3, colour_mix(colour, caves_theme.deep, side > 0 ? 0.3 : 0.55));
    }
    canvas_ellipse(frame->canvas, root, (Vec2){30, 4}, (Vec2){1, 0}, (Colour){9, 38, 46, 255});
}

static void draw_glow_worm(const Frame *frame, const Plot *plot)
{
    Random *random = plot->random;
    const double x = plot->foot.x + random_between(random, 0, plot->width);
    const Vec2 at = {x, plot->foot.y * random_between(random, 0.05, 0.5)};
    const double light = 0.6 + 0.35 * sin(plot->now * random_between(random, 0.4, 1.3) + at.y);
    canvas_line(frame->canvas, (Vec2){x, at.y - 34}, at, 1, colour_fade(glow, 0.14 * light));
    canvas_circle(frame->canvas, at, 3.5, colour_fade(glow, 0.14 * light));
    canvas_circle(frame->canvas, at, 1, colour_fade(glow, light));
}

static void draw_backdrop(const Frame *frame, const Vista *vista)
{
    scenery_draw_sky(
        frame, vista,
        (Colour[]){{6, 26, 34, 255}, {14, 68, 72, 255}, {30, 116, 104, 255}, {62, 160, 130, 255}});
    canvas_gradient(frame->canvas, (Bounds){{0, vista->horizon}, frame->size},
                    (Colour){28, 112, 102, 255}, caves_theme.deep);
    scenery_draw_glitter(frame, vista, frame->size.x * 0.55, colour_fade(glow, 0.6));
    scenery_draw_layer(frame, vista, (SceneryLayer){1.2, 130, draw_far_rank, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){1.8, 700, draw_shaft, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){2.8, 210, draw_middle_rank, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){5, 300, draw_near_rank, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){5, 340, draw_crystals, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){5, 26, draw_glow_worm, 0});
}

static void draw_drip(Canvas *canvas, Vec2 at, double nearness, double phase)
{
    (void)phase;
    canvas_line(canvas, (Vec2){at.x, at.y - 14 * nearness}, at, 1.2, colour_fade(glow, 0.25));
    canvas_circle(canvas, at, 1.4 * nearness, colour_fade(caves_theme.foam, 0.6));
}

static void draw_spore(Canvas *canvas, Vec2 at, double nearness, double phase)
{
    at.x += 16 * sin(phase * 0.4);
    canvas_circle(canvas, at, 1.3 * nearness, colour_fade(glow, 0.3 + 0.25 * sin(phase)));
}

static void draw_drips(const Frame *frame, const Vista *vista)
{
    scenery_draw_flurry(frame, vista, (Flurry){9, {0, 520}, draw_drip});
    scenery_draw_flurry(frame, vista, (Flurry){24, {5, -12}, draw_spore});
}

const Theme caves_theme = {
    .heading = "THE SEA CAVES",
    .backdrop = draw_backdrop,
    .weather = draw_drips,
    .ground = MATERIAL_ROCK,
    .rock = {38, 28, 44, 255},
    .rock_lit = {72, 54, 68, 255},
    .kerb = {176, 214, 120, 255},
    .girder = {206, 132, 72, 255},
    .girder_dark = {78, 50, 38, 255},
    .light = {16, 54, 58, 255},
    .underground = true,
    .support = {10, 42, 48, 230},
    .water = {14, 132, 132, 255},
    .deep = {4, 22, 32, 255},
    .foam = {150, 255, 226, 255},
    .swell = 0.7,
};
