#include "client/app/render/art/art_marks.h"

static const Roles replaceable = ROLES_BLOCKING | 1 << ROLE_HAZARD;

bool art_replaces(const LoadedArt *loaded, const Geometry *geometry, const Shape *shape)
{
    return loaded && replaceable >> shape->role & 1 && shape->corner_count >= 3 &&
           loaded->covered[shape - geometry->shapes];
}

/* Edges that a shape of its kind lies against are left out, so that pieces look like one. */
static void outline(Canvas *canvas, const Geometry *geometry, const Shape *shape, double width,
                    Colour colour)
{
    const Roles kin =
        (Roles)(ROLES_BLOCKING >> shape->role & 1 ? ROLES_BLOCKING : 1 << shape->role);
    if (shape->corner_count == 1) {
        canvas_ring(canvas, shape->corners[0].pos, 0.28, width + 0.05, colour);
        return;
    }
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const Corner *corner = &shape->corners[i];
        const Vec2 end = shape->corners[(i + 1) % shape->corner_count].pos;
        const Vec2 outside = vec_along(vec_lerp(corner->pos, end, 0.5), corner->normal, 0.1);
        if (geometry_is_clear(geometry, kin, outside, 0.05))
            canvas_line(canvas, corner->pos, end, width, colour);
    }
}

/* A dark edge makes the mark show on art of any colour. */
static void mark(Canvas *canvas, const Geometry *geometry, const Shape *shape)
{
    if (shape->role == ROLE_SOLID) {
        outline(canvas, geometry, shape, 0.05, colour_fade(palette.shade, 0.4));
        return;
    }
    const Colour colours[] = {[ROLE_SLICK] = palette.ice,
                              [ROLE_HAZARD] = palette.danger,
                              [ROLE_ANCHOR] = palette.lamp,
                              [ROLE_CHECKPOINT] = palette.accent,
                              [ROLE_FINISH] = palette.ink};
    outline(canvas, geometry, shape, 0.2, palette.shade);
    outline(canvas, geometry, shape, 0.1, colours[shape->role]);
}

static void mark_all(const Frame *frame, const LoadedArt *loaded, Roles roles, bool only_replaced)
{
    const Geometry *geometry = &loaded->course->level.geometry;
    const Bounds visible = canvas_visible(frame->canvas);
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, roles, visible, &cursor));)
        if (!only_replaced || art_replaces(loaded, geometry, shape))
            mark(frame->canvas, geometry, shape);
}

void art_marks_draw_back(const Frame *frame, const LoadedArt *loaded)
{
    mark_all(frame, loaded, replaceable, true);
}

void art_marks_draw_front(const Frame *frame, const LoadedArt *loaded)
{
    mark_all(frame, loaded,
             1 << ROLE_HAZARD | 1 << ROLE_ANCHOR | 1 << ROLE_CHECKPOINT | 1 << ROLE_FINISH, false);
}
