#include "client/app/render/places/scenery.h"

#include "shared/base/memory.h"

void scenery_draw_layer(const Frame *frame, const Vista *vista, SceneryLayer layer)
{
    const double overhang = 340;
    const double width = layer.plot_width;
    const double left = vista->eye.x * layer.drift + vista->now * layer.wind;
    const int64_t last = (int64_t)((left + frame->size.x + overhang) / width);
    for (int64_t plot = (int64_t)floor((left - overhang) / width); plot <= last; plot++) {
        Random random = {hash_mix((uint64_t)width, (uint64_t)plot)};
        layer.draw(
            frame,
            &(Plot){{(double)plot * width - left, vista->horizon}, width, vista->now, &random});
    }
}

void scenery_draw_sky(const Frame *frame, const Vista *vista, const Colour colours[4])
{
    const double stops[] = {0, 0.45, 0.8, 1};
    for (size_t i = 1; i < COUNT_OF(stops); i++)
        canvas_gradient(frame->canvas,
                        (Bounds){{0, vista->horizon * stops[i - 1]},
                                 {frame->size.x, vista->horizon * stops[i]}},
                        colours[i - 1], colours[i]);
}

void scenery_draw_star(const Frame *frame, const Plot *plot)
{
    Random *random = plot->random;
    const double depth = random_between(random, 0, 1);
    const Vec2 at = {plot->foot.x + random_between(random, 0, plot->width),
                     depth * plot->foot.y * 0.5};
    const double twinkle = 0.75 + 0.25 * sin(plot->now * random_between(random, 0.5, 2));
    canvas_circle(frame->canvas, at, random_between(random, 0.3, 1),
                  colour_fade(palette.ink, 0.8 * (1 - depth) * twinkle));
}

void scenery_draw_glitter(const Frame *frame, const Vista *vista, double x, Colour colour)
{
    for (int i = 0; i < 14; i++) {
        const Vec2 at = {x + (4 + i) * sin(vista->now * 0.7 + i * 2.4),
                         vista->horizon + 8 + i * (5 + i * 0.4)};
        canvas_ellipse(frame->canvas, at, (Vec2){38 + 16 * sin(i * 1.7) + 2 * i, 0.8}, (Vec2){1, 0},
                       colour_fade(colour, 0.5 - i * 0.033));
    }
}

static double wrapped(double value, double span)
{
    return value - span * floor(value / span);
}

void scenery_draw_flurry(const Frame *frame, const Vista *vista, Flurry flurry)
{
    const double margin = 40;
    const double units_a_metre = 18;
    const Vec2 span = vec_add(frame->size, (Vec2){2 * margin, 2 * margin});
    const Vec2 moved = vec_along(vec_scale(flurry.velocity, vista->now),
                                 (Vec2){-vista->eye.x, vista->eye.y}, units_a_metre);
    const double share = frame->size.x * frame->size.y / (LAYOUT_WIDTH * LAYOUT_HEIGHT);
    const int count = (int)(flurry.count * min_real(share, 2));
    Random random = {(uint64_t)flurry.count};
    for (int i = 0; i < count; i++) {
        const double nearness = random_between(&random, 0.3, 1);
        const double x = random_between(&random, 0, span.x) + moved.x * nearness;
        const double y = random_between(&random, 0, span.y) + moved.y * nearness;
        flurry.draw(frame->canvas, (Vec2){wrapped(x, span.x) - margin, wrapped(y, span.y) - margin},
                    nearness, vista->now + i);
    }
}
