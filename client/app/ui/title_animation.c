#include "client/app/ui/title_animation.h"

#include "client/app/render/harbour/materials.h"
#include "client/app/render/race/racer_draw.h"

enum { UNITS_A_METRE = 36 };

static const double gravity = 30;
static const double girder_depth = 1.1;

/* A pendulum that strays `reach` to either side. */
static void draw_swinging_racer(const Frame *frame, Vec2 anchor, double length, double reach,
                                Colour colour)
{
    const double rate = sqrt(gravity / length);
    const double phase = frame->reduced_motion ? 0.7 : frame->now * rate;
    const double widest = asin(min_real(reach / length, 0.6));
    const double angle = widest * sin(phase);
    const Vec2 up = {-sin(angle), cos(angle)};
    const Vec2 vel = vec_scale(vec_left(up), -length * widest * rate * cos(phase));
    const Vec2 pos = vec_along(anchor, up, -length);
    canvas_line(frame->canvas, anchor, pos, 0.09, palette.rope);
    canvas_circle(frame->canvas, anchor, 0.28, palette.accent);
    canvas_circle(frame->canvas, anchor, 0.14, palette.shade);
    figure_draw(frame, &(Figure){{.pos = pos, .attached = true, .facing_left = vel.x < 0},
                                 vel,
                                 up,
                                 colour,
                                 .opacity = 1});
}

void title_animation_draw(const Frame *frame, double clear_width)
{
    Canvas *canvas = frame->canvas;
    canvas->space = (Transform){.scale = UNITS_A_METRE * canvas_layout_scale(canvas), .y_up = true};
    const double width = frame->size.x / UNITS_A_METRE;
    const double side = (frame->size.x - clear_width) / UNITS_A_METRE / 2;
    const double reach = side / 2 - 1;
    const double underside = -1 - girder_depth / 2;
    draw_girder(frame, (Vec2){-1, -1}, (Vec2){width + 1, -1}, girder_depth);
    draw_swinging_racer(frame, (Vec2){side / 2, underside}, 8.5, reach, palette.accent);
    draw_swinging_racer(frame, (Vec2){width - side / 2, underside}, 5.5, reach, palette_member(0));
    canvas_use_layout(canvas);
}
