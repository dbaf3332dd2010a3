/* The ice fjord: an aurora over snowy mountains, bergs on still water, and falling snow. */
#include "client/app/render/places/scenery.h"

static const Colour aurora_green = {84, 255, 178, 255}, aurora_violet = {150, 110, 255, 255};
static const Colour mist = {84, 142, 176, 255};

/* A curtain of light, with a bright hem that ripples and rays that fade upwards. */
static void draw_aurora(const Frame *frame, const Vista *vista, double height, double phase)
{
    const double step = 16;
    Vec2 last_hem = {0, 0};
    double last_reach = 0;
    double last_glow = 0;
    for (int i = 0; (i - 1) * step < frame->size.x; i++) {
        const double along = (i * step + vista->eye.x * 0.3) / 100 + phase;
        const double time = vista->now * 0.25;
        const Vec2 hem = {i * step, vista->horizon * height + 46 * sin(along * 0.55 + time * 0.4) +
                                        16 * sin(along * 1.5 - time)};
        const double reach = 130 + 36 * sin(along * 2.3 + time) + 14 * sin(along * 11 - time * 2);
        const double glow = 0.3 + 0.2 * sin(along * 0.8 - time) + 0.07 * sin(along * 13 + time * 3);
        const Colour left = colour_fade(aurora_green, last_glow);
        const Colour right = colour_fade(aurora_green, glow);
        const Colour above = colour_fade(aurora_violet, 0);
        const Colour below = colour_fade(aurora_green, 0);
        if (i > 0) {
            canvas_shaded(
                frame->canvas,
                (Vec2[]){
                    last_hem, hem, {hem.x, hem.y - reach}, {last_hem.x, last_hem.y - last_reach}},
                (Colour[]){left, right, above, above});
            canvas_shaded(
                frame->canvas,
                (Vec2[]){last_hem, hem, {hem.x, hem.y + 14}, {last_hem.x, last_hem.y + 14}},
                (Colour[]){left, right, below, below});
        }
        last_hem = hem;
        last_reach = reach;
        last_glow = glow;
    }
}

/* A peak with a lit face, a shaded one, and a ragged cap. `haze` is how far away it looks. */
static void draw_peak(Canvas *canvas, const Plot *plot, double height, double haze)
{
    Random *random = plot->random;
    const double middle = plot->foot.x + random_between(random, 0, plot->width);
    const double half = height * random_between(random, 0.95, 1.4);
    const Vec2 top = {middle, plot->foot.y - height};
    const Vec2 feet[] = {{middle - half, plot->foot.y},
                         {middle + half * random_between(random, -0.3, 0.2), plot->foot.y},
                         {middle + half, plot->foot.y}};
    const Colour rocks[] = {{30, 58, 96, 255}, {44, 84, 122, 255}};
    const Colour snows[] = {{84, 124, 172, 255}, {134, 178, 204, 255}};
    const double snowline = random_between(random, 0.36, 0.5);
    for (int face = 0; face < 2; face++) {
        const Colour snow = colour_mix(snows[face], mist, haze);
        canvas_polygon(canvas, (Vec2[]){top, feet[face], feet[face + 1]}, 3,
                       colour_mix(rocks[face], mist, haze));
        Vec2 last = vec_lerp(top, feet[face], snowline);
        for (int i = 1; i <= 4; i++) {
            const double drop = i == 4 ? 0 : random_between(random, 0.03, 0.14);
            const Vec2 next = vec_lerp(top, vec_lerp(feet[face], feet[face + 1], i / 4.0),
                                       snowline + (i % 2 ? drop : -drop));
            canvas_polygon(canvas, (Vec2[]){top, last, next}, 3, snow);
            last = next;
        }
    }
    const Colour mirrored = colour_fade(rocks[0], 0.5 * (1 - haze));
    canvas_shaded(
        canvas,
        (Vec2[]){feet[0],
                 feet[2],
                 {middle + 1, plot->foot.y + height * 0.6},
                 {middle, plot->foot.y + height * 0.6}},
        (Colour[]){mirrored, mirrored, colour_fade(mirrored, 0), colour_fade(mirrored, 0)});
}

static void draw_far_peak(const Frame *frame, const Plot *plot)
{
    draw_peak(frame->canvas, plot, random_between(plot->random, 110, 220), 0.62);
}

static void draw_near_peak(const Frame *frame, const Plot *plot)
{
    draw_peak(frame->canvas, plot, random_between(plot->random, 60, 170), 0.2);
}

/* A spit of land with firs, and sometimes a hut with a lit window. */
static void draw_spit(const Frame *frame, const Plot *plot)
{
    Canvas *canvas = frame->canvas;
    const Colour dark = {24, 54, 84, 255};
    const Vec2 middle = {plot->foot.x + random_between(plot->random, 0, 160), plot->foot.y + 8};
    for (int i = -4; i <= 4; i++) {
        const double x = middle.x + i * 15 + random_between(plot->random, -5, 5);
        const double height = random_between(plot->random, 26, 44) - 4 * fabs((double)i);
        canvas_polygon(canvas,
                       (Vec2[]){{x, middle.y - height}, {x - 7, middle.y}, {x + 7, middle.y}}, 3,
                       dark);
    }
    canvas_ellipse(canvas, middle, (Vec2){92, 3}, (Vec2){1, 0}, (Colour){124, 166, 196, 255});
    if (random_below(plot->random, 2))
        return;
    const Vec2 hut = {middle.x + 30, middle.y - 6};
    canvas_box(canvas, (Bounds){{hut.x - 10, hut.y - 6}, {hut.x + 10, hut.y + 5}},
               (Colour){112, 58, 70, 255});
    canvas_polygon(canvas,
                   (Vec2[]){{hut.x - 13, hut.y - 6}, {hut.x, hut.y - 15}, {hut.x + 13, hut.y - 6}},
                   3, (Colour){172, 210, 226, 255});
    canvas_box(canvas, bounds_around(hut, 2), palette.lamp);
}

static void draw_berg(const Frame *frame, const Plot *plot)
{
    const double nearness = random_between(plot->random, 0.2, 1);
    const Vec2 at = {plot->foot.x + random_between(plot->random, 0, plot->width),
                     plot->foot.y + 14 + 70 * nearness};
    const double size = 26 * nearness;
    const Vec2 top = {at.x + size * random_between(plot->random, -0.5, 0.5), at.y - size * 0.6};
    canvas_polygon(frame->canvas, (Vec2[]){{at.x - size, at.y}, top, at}, 3,
                   (Colour){72, 120, 162, 255});
    canvas_polygon(
        frame->canvas,
        (Vec2[]){at, top, {top.x + size / 2, top.y + size / 5}, {at.x + size * 1.3, at.y}}, 4,
        (Colour){112, 162, 192, 255});
}

static void draw_backdrop(const Frame *frame, const Vista *vista)
{
    scenery_draw_sky(
        frame, vista,
        (Colour[]){
            {8, 20, 56, 255}, {18, 54, 104, 255}, {52, 112, 156, 255}, {128, 186, 204, 255}});
    scenery_draw_layer(frame, vista, (SceneryLayer){0.1, 14, scenery_draw_star, 0});
    draw_aurora(frame, vista, 0.3, 7);
    draw_aurora(frame, vista, 0.48, 0);
    canvas_gradient(frame->canvas, (Bounds){{0, vista->horizon}, frame->size},
                    (Colour){66, 126, 160, 255}, fjord_theme.deep);
    scenery_draw_layer(frame, vista, (SceneryLayer){0.9, 170, draw_far_peak, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){2, 330, draw_near_peak, 0});
    scenery_draw_glitter(frame, vista, frame->size.x * 0.35, colour_fade(aurora_green, 0.5));
    scenery_draw_layer(frame, vista, (SceneryLayer){3.6, 560, draw_spit, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){5, 210, draw_berg, 0});
}

static void draw_flake(Canvas *canvas, Vec2 at, double nearness, double phase)
{
    at.x += 12 * nearness * sin(phase);
    canvas_circle(canvas, at, 1.7 * nearness, colour_fade(palette.ink, 0.7 * nearness));
}

static void draw_snow(const Frame *frame, const Vista *vista)
{
    scenery_draw_flurry(frame, vista, (Flurry){110, {-24, 70}, draw_flake});
}

const Theme fjord_theme = {
    .heading = "THE ICE FJORD",
    .backdrop = draw_backdrop,
    .weather = draw_snow,
    .ground = MATERIAL_ROCK,
    .rock = {24, 30, 46, 255},
    .rock_lit = {50, 58, 78, 255},
    .kerb = {244, 244, 240, 255},
    .girder = {214, 112, 70, 255},
    .girder_dark = {84, 44, 44, 255},
    .light = {30, 56, 96, 255},
    .snowy = true,
    .wall = {36, 66, 100, 255},
    .wall_lit = {44, 78, 114, 255},
    .support = {40, 76, 112, 220},
    .water = {16, 92, 122, 255},
    .deep = {8, 26, 52, 255},
    .foam = {190, 244, 240, 255},
    .swell = 0.6,
};
