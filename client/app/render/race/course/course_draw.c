#include "client/app/render/race/course/course_draw.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/art/art_marks.h"
#include "client/app/render/places/materials.h"
#include "client/app/render/places/surfaces.h"
#include "client/app/render/places/theme.h"
#include "client/app/render/race/course/device_pen.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/course/geometry_builder.h"

_Static_assert((int)SHAPE_CORNERS_MAX <= (int)POLYGON_MAX, "a shape is drawn as one polygon");

typedef struct {
    const Frame *frame;
    const Geometry *geometry;
    uint32_t stage;
} CoursePen;

static Vec2 edge_end(const Shape *shape, uint32_t edge)
{
    return shape->corners[(edge + 1) % shape->corner_count].pos;
}

static Vec2 edge_middle(const Shape *shape, uint32_t edge)
{
    return vec_lerp(shape->corners[edge].pos, edge_end(shape, edge), 0.5);
}

static bool is_rectangle(const Shape *shape)
{
    if (shape->corner_count != 4)
        return false;
    for (int i = 0; i < 3; i++)
        if (fabs(vec_dot(shape->corners[i].normal, shape->corners[i + 1].normal)) > 0.01)
            return false;
    return true;
}

static void fill(Canvas *canvas, const Shape *shape, Colour colour)
{
    Vec2 points[POLYGON_MAX];
    const size_t count = pen_corners(shape, points);
    if (count >= 3)
        canvas_polygon(canvas, points, count, colour);
    else if (count == 2)
        canvas_line(canvas, points[0], points[1], 0.2, colour);
    else
        canvas_circle(canvas, shape->corners[0].pos, 0.2, colour);
}

static bool is_exposed(const CoursePen *pen, const Shape *shape, uint32_t edge)
{
    const Vec2 outside = vec_along(edge_middle(shape, edge), shape->corners[edge].normal, 0.1);
    return geometry_is_clear(pen->geometry, ROLES_BLOCKING, outside, 0.05);
}

/* Outlines only the exposed edges, so that touching blocks look like one. */
static void outline_exposed_edges(const CoursePen *pen, const Shape *shape, Colour floor,
                                  Colour wall)
{
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const Corner *corner = &shape->corners[i];
        if (!is_exposed(pen, shape, i))
            continue;
        const bool is_floor = corner->normal.y > 0.5;
        const double width = is_floor ? 0.22 : 0.1;
        canvas_line(pen->frame->canvas, vec_along(corner->pos, corner->normal, -width / 2),
                    vec_along(edge_end(shape, i), corner->normal, -width / 2), width,
                    is_floor ? floor : wall);
    }
}

/* Returns false, having drawn nothing, unless the shape is long and thin. */
static bool draw_as_girder(const Frame *frame, const Shape *shape)
{
    if (!is_rectangle(shape))
        return false;
    const uint32_t end = shape->corners[0].length < shape->corners[1].length ? 0 : 1;
    const double depth = shape->corners[end].length;
    if (depth < 0.3 || depth > 1.6 || shape->corners[end + 1].length < 3 * depth)
        return false;
    materials_draw_girder(frame, edge_middle(shape, end), edge_middle(shape, end + 2), depth);
    return true;
}

/* Drifts hang over the inside of each floor, so that its line stays where a racer stands. */
static void draw_snow(const CoursePen *pen, const Shape *shape, Colour colour)
{
    const double step = 0.8;
    const Bounds seen = canvas_visible(pen->frame->canvas);
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        if (shape->corners[i].normal.y <= 0.5 || !is_exposed(pen, shape, i))
            continue;
        const Vec2 left = edge_end(shape, i);
        const Vec2 right = shape->corners[i].pos;
        const double most = min_real(0.36, (shape->bounds.max.y - shape->bounds.min.y) / 3);
        for (int drift = (int)max_real((seen.min.x - left.x) / step - 1, 0);
             left.x + (drift + 1.5) * step < min_real(right.x, seen.max.x + 2); drift++) {
            const Vec2 at = vec_lerp(left, right, (drift + 0.9) * step / (right.x - left.x));
            const double depth = most * (0.75 + 0.25 * sin(at.x * 1.9));
            canvas_ellipse(pen->frame->canvas, (Vec2){at.x, at.y - depth},
                           (Vec2){0.66, depth * 0.9}, vec_unit(vec_sub(right, left)), colour);
        }
    }
}

void course_draw_solid(const Frame *frame, const Geometry *geometry, const Shape *shape,
                       MaterialArea usual)
{
    const CoursePen *pen = &(CoursePen){frame, geometry, 0};
    const Theme *theme = theme_of(frame);
    const MaterialArea *area = frame->look ? look_area_of(frame->look, shape->bounds) : NULL;
    const MaterialArea object = area ? *area : usual;
    const bool may_be_girder =
        object.material == MATERIAL_USUAL || object.material == MATERIAL_GIRDER;
    if (shape->corner_count < 3) {
        fill(frame->canvas, shape, theme->girder);
    } else if (!may_be_girder || !draw_as_girder(frame, shape)) {
        Vec2 points[POLYGON_MAX];
        surface_draw(frame, points, pen_corners(shape, points), object);
        if (theme->snowy)
            draw_snow(pen, shape, theme->kerb);
        outline_exposed_edges(pen, shape, theme->kerb,
                              colour_mix(palette.concrete, theme->kerb, 0.3));
    }
}

static void draw_solid(const CoursePen *pen, const Shape *shape)
{
    course_draw_solid(pen->frame, pen->geometry, shape,
                      (MaterialArea){shape->bounds, MATERIAL_USUAL});
}

static void draw_slick(const CoursePen *pen, const Shape *shape)
{
    fill(pen->frame->canvas, shape, colour_mix(palette.ice, palette.concrete, 0.5));
    Vec2 points[POLYGON_MAX];
    const size_t count = pen_corners(shape, points);
    materials_draw_stripes(pen->frame, points, count,
                           (Stripes){5, 0.9, colour_mix(palette.ice, palette.concrete, 0.42)});
    /* A dark rim parts it from the snow and ice of a backdrop. */
    for (uint32_t i = 0; theme_of(pen->frame)->snowy && i < count; i++)
        if (is_exposed(pen, shape, i))
            canvas_line(pen->frame->canvas, points[i], edge_end(shape, i), 0.18, palette.shade);
    outline_exposed_edges(pen, shape, palette.ink, palette.ice);
}

/* A level pool that lies on something, or at the bottom of the course, is water. */
static bool is_pool(const Geometry *geometry, const Shape *shape)
{
    const Bounds box = shape->bounds;
    const Vec2 below = {bounds_centre(box).x, box.min.y - 0.1};
    return is_rectangle(shape) && shape->corners[0].normal.x * shape->corners[0].normal.y == 0 &&
           box.max.x - box.min.x >= box.max.y - box.min.y &&
           (below.y < geometry->bounds.min.y ||
            !geometry_is_clear(geometry, ROLES_BLOCKING | 1 << ROLE_HAZARD, below, 0.05));
}

static void draw_hazard(const CoursePen *pen, const Shape *shape)
{
    Canvas *canvas = pen->frame->canvas;
    if (is_pool(pen->geometry, shape)) {
        materials_draw_water(pen->frame, shape->bounds);
        return;
    }
    Vec2 points[POLYGON_MAX];
    const size_t count = pen_corners(shape, points);
    fill(canvas, shape, palette.danger);
    materials_draw_stripes(pen->frame, points, count, (Stripes){0.9, 0.36, palette.shade});
    for (uint32_t i = 0; i < count; i++)
        canvas_line(canvas, points[i], edge_end(shape, i), 0.24, palette.shade);
    for (uint32_t i = 0; i < count; i++)
        canvas_line(canvas, points[i], edge_end(shape, i), 0.1,
                    colour_mix(palette.danger, palette.ink, 0.6));
    if (count == 1)
        canvas_ring(canvas, points[0], 0.3, 0.1, palette.shade);
}

static void draw_anchor(const CoursePen *pen, const Shape *shape)
{
    Canvas *canvas = pen->frame->canvas;
    const Vec2 at = shape->corners[0].pos;
    canvas_glow(canvas, at, 1.7, colour_fade(palette.lamp, 0.45));
    canvas_circle(canvas, at, 0.42, palette.shade);
    canvas_ring(canvas, at, 0.28, 0.15, palette.lamp);
}

/* The label is low, to be read on the way through, but above a racer on the ground. */
static void label_gate(const Frame *frame, Bounds gate, Colour colour, const char *text)
{
    const Vec2 at = {bounds_centre(gate).x, min_real(gate.min.y + 5, gate.max.y + 0.8)};
    text_draw_tag(frame, at, (TextStyle){17, palette.shade, .bold = true}, colour, text);
}

static void draw_checkpoint(const CoursePen *pen, const Shape *shape)
{
    const bool passed = shape->gate < pen->stage;
    const Colour colour = passed                      ? palette.good
                          : shape->gate == pen->stage ? palette.accent
                                                      : palette.muted;
    fill(pen->frame->canvas, shape, colour_fade(colour, shape->corner_count < 3 ? 0.7 : 0.22));
    char text[16];
    text_format(text, sizeof text, "%s%u",
                passed                      ? "✓ "
                : shape->gate == pen->stage ? "▸ "
                                            : "",
                shape->gate + 1);
    label_gate(pen->frame, pen->geometry->gates[shape->gate], colour, text);
}

static void draw_finish(const CoursePen *pen, const Shape *shape)
{
    const double square = 0.5;
    Canvas *canvas = pen->frame->canvas;
    const bool open = pen->stage >= shape->gate;
    const Colour light = colour_fade(palette.ink, open ? 0.8 : 0.35);
    fill(canvas, shape, shape->corner_count < 3 ? light : colour_fade(palette.shade, 0.5));

    const Bounds visible = canvas_visible(canvas);
    const Bounds box = shape->bounds;
    const int first_row = (int)(max_real(visible.min.y - box.min.y, 0) / square);
    const int first_column = (int)(max_real(visible.min.x - box.min.x, 0) / square);
    for (int row = first_row; box.min.y + row * square < min_real(box.max.y, visible.max.y);
         row++) {
        for (int column = first_column + (first_column + row) % 2;
             box.min.x + column * square < min_real(box.max.x, visible.max.x); column += 2) {
            const Vec2 centre = vec_along(box.min, (Vec2){column + 0.5, row + 0.5}, square);
            if (shape_nearest(shape, centre).distance < 0)
                canvas_box(canvas, bounds_around(centre, square / 2), light);
        }
    }
    label_gate(pen->frame, pen->geometry->gates[shape->gate], open ? palette.ink : palette.muted,
               open ? "FINISH" : "✕ FINISH");
}

/* The course's foot fades into the dark, rather than ending in mid-air. */
static void draw_depths(Canvas *canvas, Bounds area, double foot, Colour deep)
{
    canvas_gradient(canvas, (Bounds){{area.min.x, foot}, {area.max.x, foot + 0.9}}, deep,
                    colour_fade(deep, 0));
    canvas_box(canvas, (Bounds){area.min, {area.max.x, foot}}, deep);
}

void course_draw(const Frame *frame, const Geometry *geometry, uint32_t stage)
{
    static const struct {
        Role role;
        void (*draw)(const CoursePen *pen, const Shape *shape);
    } back_to_front[] = {
        {ROLE_CHECKPOINT, draw_checkpoint}, {ROLE_FINISH, draw_finish}, {ROLE_HAZARD, draw_hazard},
        {ROLE_SOLID, draw_solid},           {ROLE_SLICK, draw_slick},   {ROLE_ANCHOR, draw_anchor},
    };
    const CoursePen pen = {frame, geometry, stage};
    const Bounds visible = canvas_visible(frame->canvas);
    const Vec2 overhang = {2, 2};
    const Bounds area = {vec_sub(visible.min, overhang), vec_add(visible.max, overhang)};

    for (size_t i = 0; i < COUNT_OF(back_to_front); i++) {
        const Roles roles = (Roles)(1 << back_to_front[i].role);
        uint32_t cursor = 0;
        for (const Shape *shape; (shape = geometry_next(geometry, roles, area, &cursor));)
            if (!art_replaces(frame->art, geometry, shape))
                back_to_front[i].draw(&pen, shape);
    }
    if (!frame->art)
        draw_depths(frame->canvas, area, geometry->bounds.min.y, theme_of(frame)->deep);
}
