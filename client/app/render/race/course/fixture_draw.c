#include "client/app/render/race/course/fixture_draw.h"

#include "shared/sim/random.h"
#include "shared/sim/trig.h"

enum { CRACKS_MAX = 24 };

/* Crooked lines from one long side of the shape to the other. */
static void draw_cracks(const DevicePen *pen, const Shape *shape, Vec2 shift, double width)
{
    const Vec2 size = vec_sub(shape->bounds.max, shape->bounds.min);
    const Vec2 way = size.x >= size.y ? (Vec2){1, 0} : (Vec2){0, 1}, across = {way.y, way.x};
    const double length = vec_dot(size, way), depth = vec_dot(size, across);
    const int count = (int)clamp(length / 0.9, 1, CRACKS_MAX), bends = (int)clamp(depth * 2, 3, 12);
    Random random = {(uint64_t)(int64_t)(shape->bounds.min.x * 16)};
    for (int i = 0; i < count; i++) {
        Vec2 last = {0, 0};
        for (int bend = 0; bend <= bends; bend++) {
            const double along = (i + random_between(&random, 0.2, 0.8)) * length / count;
            const Vec2 next =
                vec_along(vec_along(shape->bounds.min, way, along), across, depth * bend / bends);
            if (bend > 0 && shape_nearest(shape, last).distance < 0.05 &&
                shape_nearest(shape, next).distance < 0.05)
                canvas_line(pen->frame->canvas, vec_add(last, shift), vec_add(next, shift), width,
                            colour_fade(palette.shade, pen->share));
            last = next;
        }
    }
}

/* Once touched, it trembles and its cracks widen. Gone, it leaves a dashed outline. */
void fixture_draw_crumble(const DevicePen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const Geometry *own = &pen->device->geometry;
    const double strain = pen->active && pen->timer > 0
                              ? 1 - pen->timer / (device_delay_ticks(pen->device) + 1.0)
                              : 0;
    const Vec2 shift = {0.08 * sqrt(strain) * sin(70 * pen_clock(pen)),
                        pen->active ? 0 : 0.6 * (pen->share - 1)};
    pen_dashed_outline(pen, colour_fade(pen->colour, 0.45 * (1 - pen->share)));
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++) {
        Vec2 points[POLYGON_MAX];
        const size_t count = pen_corners(shape, points);
        for (size_t i = 0; i < count; i++)
            points[i] = vec_add(points[i], shift);
        if (count >= 3)
            canvas_polygon(canvas, points, count,
                           colour_fade(colour_mix(pen->colour, palette.shade, 0.35), pen->share));
        for (size_t i = 0; i < count; i++)
            canvas_line(canvas, points[i], points[(i + 1) % count], 0.1,
                        colour_fade(pen->colour, pen->share));
        draw_cracks(pen, shape, shift, 0.07 + 0.14 * strain);
    }
}

/* Coils under a board, which flies out as it throws. */
void fixture_draw_spring(const DevicePen *pen)
{
    enum { TURNS = 5, COILS_MAX = 24 };
    Canvas *canvas = pen->frame->canvas;
    const Vec2 way = device_direction(pen->device);
    const Bounds box = pen_extent(pen, way);
    const double foot = box.min.x, width = box.max.y - box.min.y;
    const double top = max_real(box.max.x, foot + 0.45) + 0.6 * pen->share;
    const int coils = (int)clamp(width / 0.9, 1, COILS_MAX);
    for (int coil = 0; coil < coils; coil++) {
        const double middle = box.min.y + (coil + 0.5) * width / coils;
        for (int turn = 0; turn < TURNS; turn++) {
            const double side = turn % 2 ? 0.28 : -0.28;
            const Vec2 from = {lerp(foot, top, (double)turn / TURNS), middle + side};
            const Vec2 to = {lerp(foot, top, (turn + 1.0) / TURNS), middle - side};
            canvas_line(canvas, vec_rotate(from, way), vec_rotate(to, way), 0.07, palette.ink);
        }
    }
    canvas_line(canvas, vec_rotate(box.min, way), vec_rotate((Vec2){foot, box.max.y}, way), 0.14,
                palette.steel_dark);
    canvas_line(canvas, vec_rotate((Vec2){top, box.min.y}, way),
                vec_rotate((Vec2){top, box.max.y}, way), 0.22, pen->colour);
    const Vec2 arrow = {top + 0.7 + 0.12 * sin(5 * pen_clock(pen)), bounds_centre(box).y};
    pen_chevron(canvas, vec_rotate(arrow, way), way, 0.32, colour_fade(pen->colour, 0.85));
}

/* A diamond round its anchor: hollow while off, and filled while on. */
void fixture_draw_switch(const DevicePen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const Vec2 at = bounds_centre(pen->device->bounds);
    const double reach = 1.1;
    const Vec2 corners[] = {
        {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y}, {at.x, at.y - reach}};
    pen_fill(pen, colour_fade(pen->colour, 0.18));
    canvas_glow(canvas, at, 2.2, colour_fade(pen->colour, 0.2 + 0.4 * pen->share));
    canvas_polygon(canvas, corners, 4, colour_mix(palette.shade, pen->colour, pen->share));
    for (int i = 0; i < 4; i++)
        canvas_line(canvas, corners[i], corners[(i + 1) % 4], 0.14, pen->colour);
    canvas_ring(canvas, at, 0.25, 0.12, colour_mix(pen->colour, palette.shade, pen->share));
    pen_timed_label(pen, (Vec2){at.x, at.y - reach - 0.7}, pen->active);
}

/* Rings that sink into a dark oval. An arrow shows the way out, if it has one. */
void fixture_draw_portal(const DevicePen *pen)
{
    enum { RINGS = 3, SIDES = 28 };
    Canvas *canvas = pen->frame->canvas;
    const bool faces = pen->device->parameters[PARAMETER_DIRECTION] != 0;
    const Vec2 way = device_direction(pen->device), at = bounds_centre(pen->device->bounds);
    const Bounds box = pen_extent(pen, way);
    const Vec2 radii = {max_real((box.max.x - box.min.x) / 2, 0.4),
                        max_real((box.max.y - box.min.y) / 2, 0.4)};
    canvas_glow(canvas, at, 1 + vec_length(radii),
                colour_fade(pen->colour, 0.3 + 0.4 * pen->share));
    canvas_ellipse(canvas, at, radii, way,
                   colour_mix(palette.shade, palette.ink, 0.7 * pen->share));
    for (int ring = 0; ring <= RINGS; ring++) {
        const double size = ring == RINGS ? 1 : 1 - fmod((ring + 0.5 + pen_clock(pen)) / RINGS, 1);
        Vec2 last = vec_along(at, way, radii.x * size);
        for (int i = 1; i <= SIDES; i++) {
            const Vec2 round = vec_scale(trig_direction(2 * PI * i / SIDES), size);
            const Vec2 next =
                vec_add(at, vec_rotate((Vec2){round.x * radii.x, round.y * radii.y}, way));
            canvas_line(canvas, last, next, ring == RINGS ? 0.16 : 0.06,
                        colour_fade(pen->colour, size));
            last = next;
        }
    }
    if (faces)
        pen_chevron(canvas, vec_along(at, way, radii.x + 0.6), way, 0.3, pen->colour);
    const bool faces_up = faces && way.y > 0.5;
    const Bounds bounds = pen->device->bounds;
    pen_label(pen, (Vec2){at.x, faces_up ? bounds.min.y - 0.8 : bounds.max.y + 0.8}, false, "");
}
