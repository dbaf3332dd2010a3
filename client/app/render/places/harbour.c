/* The harbour at dusk: a low sun, a town and cranes across the water, and gulls. */
#include "client/app/render/places/scenery.h"
#include "shared/base/memory.h"

static void draw_cloud(const Frame *frame, const Plot *plot)
{
    const Vec2 foot = plot->foot;
    const double width = plot->width;
    Random *random = plot->random;
    const double height = random_between(random, 0.42, 0.8);
    Vec2 at = {foot.x + random_between(random, 0, width), foot.y * height};
    for (int i = 0; i < 3; i++) {
        const Vec2 radii = {random_between(random, 60, 150), random_between(random, 3, 7)};
        canvas_ellipse(frame->canvas, at, radii, (Vec2){1, 0},
                       colour_fade(palette.glow, 0.16 * height));
        at = vec_add(at, (Vec2){random_between(random, -60, 60), 7});
    }
}

static void draw_tower(const Frame *frame, const Plot *plot)
{
    const Vec2 foot = plot->foot;
    const double width = plot->width;
    Random *random = plot->random;
    const double tallness = random_between(random, 0, 1);
    const Vec2 top = {foot.x, foot.y - 14 - 92 * tallness * tallness * tallness};
    canvas_box(frame->canvas, (Bounds){top, {foot.x + width, foot.y}}, palette.far_shore);
    if (tallness > 0.9)
        canvas_line(frame->canvas, (Vec2){top.x + width / 2, top.y},
                    (Vec2){top.x + width / 2, top.y - 20}, 1.5, palette.far_shore);
    for (int i = 0; i < (int)(tallness * 7); i++) {
        const Vec2 window = {top.x + 4 + 6 * random_below(random, 4),
                             top.y + 5 + 8 * random_below(random, (uint32_t)(foot.y - top.y) / 8)};
        canvas_box(frame->canvas, (Bounds){window, vec_add(window, (Vec2){2.5, 3})},
                   colour_fade(palette.lamp, 0.55));
    }
}

static void draw_far_crane(const Frame *frame, Vec2 foot, double size, bool raised)
{
    const Vec2 apex = {0.3, -1};
    const Vec2 hinge = {0.34, -0.62};
    const Vec2 tip = raised ? (Vec2){0.62, -1.3} : (Vec2){1.1, -0.62};
    const Vec2 members[][2] = {
        {{0, 0}, {0, -0.62}},
        {{0.34, 0}, hinge},
        {{0, -0.25}, {0.34, -0.25}},
        {{0, -0.62}, {0.34, -0.25}},
        {{-0.3, -0.62}, hinge},
        {hinge, tip},
        {hinge, apex},
    };
    const Vec2 stays[] = {{-0.28, -0.62}, {0, -0.62}, vec_lerp(hinge, tip, 0.5), tip};
    const Vec2 peak = vec_along(foot, apex, size);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        canvas_line(frame->canvas, vec_along(foot, members[i][0], size),
                    vec_along(foot, members[i][1], size), size / 28, palette.near_shore);
    for (size_t i = 0; i < COUNT_OF(stays); i++)
        canvas_line(frame->canvas, peak, vec_along(foot, stays[i], size), 1.2, palette.near_shore);
    canvas_glow(frame->canvas, peak, 7,
                colour_fade(palette.danger, 0.6 + 0.4 * sin(frame->now * 2 + size)));
}

static void draw_wharf(const Frame *frame, const Plot *plot)
{
    const Vec2 foot = plot->foot;
    const double width = plot->width;
    Random *random = plot->random;
    enum { STACKS = 7 };
    if (random_below(random, 5) < 2) {
        const double size = random_between(random, 105, 140);
        draw_far_crane(frame, foot, size, random_below(random, 3) == 0);
    }
    for (int i = 0; i < STACKS; i++) {
        const Vec2 top = {foot.x + width * i / STACKS, foot.y - 3 - 8 * random_below(random, 4)};
        canvas_box(frame->canvas, (Bounds){top, {foot.x + width * (i + 1) / STACKS, foot.y + 3}},
                   palette.near_shore);
    }
}

static void draw_gulls(const Frame *frame, const Plot *plot)
{
    Random *random = plot->random;
    Vec2 at = {plot->foot.x, plot->foot.y * random_between(random, 0.4, 0.7)};
    for (uint32_t left = random_below(random, 5); left > 0; left--) {
        const double beat = 2 + 2.5 * sin(plot->now * 4 + random_between(random, 0, 2 * PI));
        for (int side = -1; side <= 1; side += 2)
            canvas_line(frame->canvas, at, (Vec2){at.x + 6 * side, at.y - beat}, 1.3,
                        palette.near_shore);
        at.x += random_between(random, 14, 40);
        at.y += random_between(random, -14, 14);
    }
}

static void draw_backdrop(const Frame *frame, const Vista *vista)
{
    const Vec2 sun = {frame->size.x * 0.7, vista->horizon - 64};
    scenery_draw_sky(frame, vista,
                     (Colour[]){palette.zenith, palette.sky, palette.haze, palette.glow});
    canvas_glow(frame->canvas, sun, 190, colour_fade(palette.sun, 0.5));
    canvas_circle(frame->canvas, sun, 36, palette.sun);
    scenery_draw_layer(frame, vista, (SceneryLayer){0.1, 22, scenery_draw_star, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){0.6, 260, draw_cloud, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){1.2, 520, draw_gulls, 9});
    canvas_gradient(frame->canvas, (Bounds){{0, vista->horizon}, frame->size}, palette.sea,
                    palette.deep);
    scenery_draw_glitter(frame, vista, sun.x, palette.glow);
    scenery_draw_layer(frame, vista, (SceneryLayer){1.6, 30, draw_tower, 0});
    scenery_draw_layer(frame, vista, (SceneryLayer){4.5, 190, draw_wharf, 0});
}

const Theme harbour_theme = {
    .heading = "THE HARBOUR",
    .backdrop = draw_backdrop,
    .ground = MATERIAL_STONE,
    .rock = {38, 34, 56, 255},
    .rock_lit = {66, 54, 76, 255},
    .kerb = {226, 196, 170, 255},
    .girder = {232, 98, 66, 255},
    .girder_dark = {104, 42, 50, 255},
    .light = {70, 44, 90, 255},
    .wall = {66, 54, 96, 255},
    .wall_lit = {79, 59, 100, 255},
    .support = {88, 64, 108, 204},
    .water = {30, 98, 130, 255},
    .deep = {12, 26, 54, 255},
    .foam = {176, 228, 236, 255},
    .swell = 1,
};
