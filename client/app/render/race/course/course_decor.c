#include "client/app/render/race/course/course_decor.h"

#include "client/app/render/places/theme.h"
#include "shared/sim/random.h"

static const double roof_depth = 1.62, roof_span = 24, longest_cantilever = 15;

static bool is_open(const Geometry *geometry, Vec2 point)
{
    return geometry_is_clear(geometry, ROLES_BLOCKING, point, 0.1);
}

/* The lowest of the corners that are farthest to one side: -1 is left, 1 is right. */
static Vec2 end_of(const Shape *shape, int side)
{
    const Vec2 way = {side, -0.01};
    Vec2 end = shape->corners[0].pos;
    for (uint32_t i = 1; i < shape->corner_count; i++)
        if (vec_dot(shape->corners[i].pos, way) > vec_dot(end, way))
            end = shape->corners[i].pos;
    return end;
}

static bool is_loose(const Geometry *geometry, const Shape *shape, int side)
{
    return is_open(geometry, vec_add(end_of(shape, side), (Vec2){0.3 * side, 0.3}));
}

/* A bracket that hangs from a girder is not loose, but has no more roof beside it. */
static bool adjoins_roof(const Geometry *geometry, const Shape *shape, int side)
{
    return !is_loose(geometry, shape, side) &&
           !is_open(geometry, vec_add(end_of(shape, side), (Vec2){0.3 * side, roof_depth + 0.2}));
}

/* A roof is thicker than a girder, and either wide or one of a row. */
static bool is_roof(const Geometry *geometry, const Shape *shape)
{
    const Vec2 size = vec_sub(shape->bounds.max, shape->bounds.min);
    const Vec2 middle = bounds_centre(shape->bounds);
    if (shape->corner_count < 3 || size.x < 5 ||
        shape_nearest(shape, middle).distance > -roof_depth / 2)
        return false;
    return size.x >= roof_span || adjoins_roof(geometry, shape, -1) ||
           adjoins_roof(geometry, shape, 1);
}

/* Beneath rock, ice, a hull or a rig's deck there is open air, and in a cave the backdrop is the
 * wall. */
static bool is_indoors_beneath(const Frame *frame, const Shape *roof)
{
    const Theme *theme = theme_of(frame);
    const MaterialArea *area = frame->look ? look_area_of(frame->look, roof->bounds) : NULL;
    const Material material = area && area->material ? area->material : theme->ground;
    return !theme->underground && material != MATERIAL_ROCK && material != MATERIAL_ICE &&
           material != MATERIAL_HULL && (material != MATERIAL_STEEL || theme->ground != material);
}

/* Slabs of uneven shade. They are fixed in the world, so that neighbouring walls match. */
static void draw_slabs(Canvas *canvas, const Theme *theme, Vec2 left, Vec2 right, Bounds seen)
{
    const Vec2 slab = {6, 3};
    const double top = min_real(max_real(left.y, right.y), seen.max.y);
    const double from = max_real(left.x, seen.min.x);
    const double to = min_real(right.x, seen.max.x);
    for (int row = (int)floor(seen.min.y / slab.y); row * slab.y < top; row++) {
        const double stagger = row % 2 * slab.x / 2;
        for (int i = (int)floor((from - stagger) / slab.x); stagger + i * slab.x < to; i++) {
            Random random = {hash_mix((uint64_t)row, (uint64_t)i)};
            const double x0 = max_real(stagger + i * slab.x + 0.15, left.x);
            const double x1 = min_real(stagger + (i + 1) * slab.x, right.x);
            const double lower = left.y < right.y ? x0 : x1;
            const double roof = lerp(left.y, right.y, (lower - left.x) / (right.x - left.x));
            const Bounds box = {{x0, row * slab.y + 0.15},
                                {x1, min_real((row + 1) * slab.y, roof + roof_depth)}};
            canvas_box(canvas, box,
                       colour_mix(theme->wall, theme->wall_lit, random_between(&random, 0.23, 1)));
        }
    }
}

static void draw_wall(Canvas *canvas, const Theme *theme, const Shape *roof, Bounds seen)
{
    for (uint32_t i = 0; i < roof->corner_count; i++) {
        const Vec2 left = roof->corners[i].pos;
        const Vec2 right = roof->corners[(i + 1) % roof->corner_count].pos;
        if (roof->corners[i].normal.y > -0.8 || max_real(left.y, right.y) <= seen.min.y)
            continue;
        const double eaves = min_real(left.y, right.y);
        canvas_box(canvas, (Bounds){{left.x, seen.min.y}, {right.x, eaves}}, theme->wall);
        if (left.y != right.y)
            canvas_polygon(canvas,
                           (Vec2[]){left, right, {left.y < right.y ? right.x : left.x, eaves}}, 3,
                           theme->wall);
        draw_slabs(canvas, theme, left, right, seen);
    }
}

/* It has the far shore's colours, so that nobody tries to hook it. */
static void draw_trestle(Canvas *canvas, const Theme *theme, Vec2 top, Bounds seen)
{
    const double half = 0.6;
    const double bay = 1.8;
    const Colour colour = theme->support;
    const double start = min_real(top.y, seen.max.y);
    for (int side = -1; side <= 1; side += 2)
        canvas_line(canvas, (Vec2){top.x + side * half, start},
                    (Vec2){top.x + side * half, seen.min.y}, 0.2, colour);
    for (int i = (int)((top.y - start) / bay); top.y - i * bay > seen.min.y; i++) {
        const double lean = i % 2 ? half : -half;
        canvas_line(canvas, (Vec2){top.x + lean, top.y - i * bay},
                    (Vec2){top.x - lean, top.y - (i + 1) * bay}, 0.12, colour);
    }
}

static bool hangs_from_a_rod(const Geometry *geometry, const Shape *shape)
{
    const Vec2 above = {bounds_centre(shape->bounds).x, shape->bounds.max.y + 0.5};
    return !is_open(geometry, above) && is_open(geometry, (Vec2){above.x + 1.5, above.y});
}

static void draw_supports(Canvas *canvas, const Theme *theme, const Geometry *geometry,
                          const Shape *shape, Bounds seen)
{
    const Vec2 size = vec_sub(shape->bounds.max, shape->bounds.min);
    const Vec2 beneath = {bounds_centre(shape->bounds).x, shape->bounds.min.y - 0.3};
    if (size.x < 2 || size.x < 2 * size.y || !is_open(geometry, beneath) ||
        hangs_from_a_rod(geometry, shape))
        return;
    const bool adrift = is_loose(geometry, shape, -1) && is_loose(geometry, shape, 1);
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 top = vec_add(end_of(shape, side), (Vec2){-0.9 * side, 0.2});
        if (is_loose(geometry, shape, side) && (adrift || size.x > longest_cantilever) &&
            is_open(geometry, (Vec2){top.x, top.y - 0.8}))
            draw_trestle(canvas, theme, top, seen);
    }
}

static void draw_cable(Canvas *canvas, const Geometry *geometry, Vec2 anchor, Bounds seen)
{
    if (!geometry_is_clear(geometry, ROLES_BLOCKING, anchor, 0.5))
        return;
    const Cast upward = {anchor, {0, 1}, seen.max.y - anchor.y, 0};
    const Hit ceiling = geometry_cast(geometry, ROLES_BLOCKING, &upward);
    canvas_line(canvas, anchor, ceiling.shape ? ceiling.point : (Vec2){anchor.x, seen.max.y}, 0.08,
                colour_fade(palette.muted, 0.45));
}

void course_decor_draw(const Frame *frame, const Geometry *geometry)
{
    Canvas *canvas = frame->canvas;
    const Theme *theme = theme_of(frame);
    Bounds seen = canvas_visible(canvas);
    seen.min.y = max_real(seen.min.y, geometry->bounds.min.y);
    const Bounds above = {seen.min, {seen.max.x, geometry->bounds.max.y}};
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, ROLES_BLOCKING, above, &cursor));)
        if (!is_roof(geometry, shape))
            draw_supports(canvas, theme, geometry, shape, seen);
    cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, ROLES_BLOCKING, above, &cursor));)
        if (is_indoors_beneath(frame, shape) && is_roof(geometry, shape))
            draw_wall(canvas, theme, shape, seen);
    cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, 1 << ROLE_ANCHOR, seen, &cursor));)
        draw_cable(canvas, geometry, shape->corners[0].pos, seen);
}
