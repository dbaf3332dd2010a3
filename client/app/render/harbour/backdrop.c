#include "client/app/render/harbour/backdrop.h"

#include "shared/base/memory.h"
#include "shared/sim/random.h"

/* A parallax layer: an endless row of plots, each generated from its index. */
typedef struct {
    double drift; /* layout units per metre that the camera moves */
    double plot_width;
    /* `foot` is the plot's left end, on the horizon. */
    void (*draw)(const Frame *frame, Vec2 foot, double width, Random *random);
} Layer;

static void draw_sky(const Frame *frame, double horizon)
{
    const Colour colours[] = {palette.zenith, palette.sky, palette.haze, palette.glow};
    const double stops[] = {0, 0.45, 0.8, 1};
    for (size_t i = 1; i < COUNT_OF(stops); i++)
        canvas_gradient(frame->canvas,
                        (Bounds){{0, horizon * stops[i - 1]}, {frame->size.x, horizon * stops[i]}},
                        colours[i - 1], colours[i]);
}

static void draw_stars(const Frame *frame, Vec2 foot, double width, Random *random)
{
    const double depth = random_between(random, 0, 1);
    const Vec2 at = {foot.x + random_between(random, 0, width), depth * foot.y * 0.5};
    const double twinkle = 0.75 + 0.25 * sin(frame->now * random_between(random, 0.5, 2));
    canvas_circle(frame->canvas, at, random_between(random, 0.3, 1),
                  colour_fade(palette.ink, 0.8 * (1 - depth) * twinkle));
}

static void draw_cloud(const Frame *frame, Vec2 foot, double width, Random *random)
{
    const double height = random_between(random, 0.42, 0.8);
    Vec2 at = {foot.x + random_between(random, 0, width), foot.y * height};
    for (int i = 0; i < 3; i++) {
        const Vec2 radii = {random_between(random, 60, 150), random_between(random, 3, 7)};
        canvas_ellipse(frame->canvas, at, radii, (Vec2){1, 0},
                       colour_fade(palette.glow, 0.16 * height));
        at = vec_add(at, (Vec2){random_between(random, -60, 60), 7});
    }
}

static void draw_tower(const Frame *frame, Vec2 foot, double width, Random *random)
{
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

static void draw_wharf(const Frame *frame, Vec2 foot, double width, Random *random)
{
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

static void draw_layer(const Frame *frame, const Layer *layer, double eye_x, double horizon)
{
    const double overhang = 300;
    const double width = layer->plot_width;
    const double left = eye_x * layer->drift;
    const int last = (int)((left + frame->size.x + overhang) / width);
    for (int plot = (int)floor((left - overhang) / width); plot <= last; plot++) {
        Random random = {hash_mix((uint64_t)width, (uint64_t)plot)};
        layer->draw(frame, (Vec2){plot * width - left, horizon}, width, &random);
    }
}

static void draw_sea(const Frame *frame, double horizon, double sun_x)
{
    canvas_gradient(frame->canvas, (Bounds){{0, horizon}, frame->size}, palette.sea, palette.deep);
    for (int i = 0; i < 14; i++) {
        const Vec2 at = {sun_x + (4 + i) * sin(frame->now * 0.7 + i * 2.4),
                         horizon + 8 + i * (5 + i * 0.4)};
        canvas_ellipse(frame->canvas, at, (Vec2){38 + 16 * sin(i * 1.7) + 2 * i, 0.8}, (Vec2){1, 0},
                       colour_fade(palette.glow, 0.5 - i * 0.033));
    }
}

void backdrop_draw(const Frame *frame, Vec2 eye)
{
    static const Layer sky[] = {{0.1, 22, draw_stars}, {0.6, 260, draw_cloud}};
    static const Layer shore[] = {{1.6, 30, draw_tower}, {4.5, 190, draw_wharf}};
    canvas_use_layout(frame->canvas);
    if (frame->reduced_motion)
        eye = (Vec2){0, 0};
    const double horizon = frame->size.y * (0.64 + 0.14 * tanh(eye.y / 40));
    const Vec2 sun = {frame->size.x * 0.7, horizon - 64};

    draw_sky(frame, horizon);
    canvas_glow(frame->canvas, sun, 190, colour_fade(palette.sun, 0.5));
    canvas_circle(frame->canvas, sun, 36, palette.sun);
    for (size_t i = 0; i < COUNT_OF(sky); i++)
        draw_layer(frame, &sky[i], eye.x, horizon);
    draw_sea(frame, horizon, sun.x);
    for (size_t i = 0; i < COUNT_OF(shore); i++)
        draw_layer(frame, &shore[i], eye.x, horizon);
}
