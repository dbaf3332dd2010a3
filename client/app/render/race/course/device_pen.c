#include "client/app/render/race/course/device_pen.h"

#include "client/app/gfx/text_draw.h"
#include "shared/base/text.h"
#include "shared/sim/ticks.h"

size_t pen_corners(const Shape *shape, Vec2 points[POLYGON_MAX])
{
    for (uint32_t i = 0; i < shape->corner_count; i++)
        points[i] = shape->corners[i].pos;
    return shape->corner_count;
}

/* A very long line has longer dashes, so that their number stays small. */
void pen_dashes(Canvas *canvas, Vec2 from, Vec2 to, Colour colour)
{
    canvas_dashes(canvas, from, to, 0.07, max_real(0.25, vec_distance(from, to) / 200), colour);
}

void pen_fill(const DevicePen *pen, Colour colour)
{
    const Geometry *own = &pen->device->geometry;
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++) {
        Vec2 points[POLYGON_MAX];
        if (shape->corner_count >= 3)
            canvas_polygon(pen->frame->canvas, points, pen_corners(shape, points), colour);
    }
}

void pen_dashed_outline(const DevicePen *pen, Colour colour)
{
    const Geometry *own = &pen->device->geometry;
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++)
        for (uint32_t i = 0; i < shape->corner_count; i++)
            pen_dashes(pen->frame->canvas, shape->corners[i].pos,
                       shape->corners[(i + 1) % shape->corner_count].pos, colour);
}

void pen_label(const DevicePen *pen, Vec2 at, bool lit, const char *detail)
{
    char text[32];
    text_format(text, sizeof text, "%c%s", device_letter(pen->device), detail);
    text_draw_tag(pen->frame, at, (TextStyle){15, lit ? palette.shade : pen->colour, .bold = true},
                  lit ? pen->colour : palette.shade, text);
}

void pen_timed_label(const DevicePen *pen, Vec2 at, bool lit)
{
    char left[24] = "";
    if (pen->timer > 0)
        text_format(left, sizeof left, " %.1f s", pen->timer * TICK_SECONDS);
    pen_label(pen, at, lit, left);
}

void pen_chevron(Canvas *canvas, Vec2 at, Vec2 way, double size, Colour colour)
{
    const Vec2 tip = vec_along(at, way, size / 2), back = vec_along(at, way, -size / 2);
    canvas_line(canvas, vec_along(back, vec_left(way), size), tip, 0.35 * size, colour);
    canvas_line(canvas, vec_along(back, vec_left(way), -size), tip, 0.35 * size, colour);
}

Bounds pen_extent(const DevicePen *pen, Vec2 way)
{
    const Geometry *own = &pen->device->geometry;
    const Vec2 back = {way.x, -way.y};
    Bounds box = bounds_around(vec_rotate(own->shapes[0].corners[0].pos, back), 0);
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++)
        for (uint32_t i = 0; i < shape->corner_count; i++)
            box = bounds_union(box, bounds_around(vec_rotate(shape->corners[i].pos, back), 0));
    return box;
}

double pen_clock(const DevicePen *pen)
{
    return pen->frame->reduced_motion ? 0 : pen->frame->now;
}
