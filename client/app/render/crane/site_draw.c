#include "client/app/render/crane/site_draw.h"

#include "client/app/gfx/canvas_move.h"
#include "client/app/gfx/text_draw.h"
#include "client/app/render/art/art_marks.h"
#include "client/app/render/crane/box_draw.h"
#include "client/app/render/places/materials.h"
#include "client/app/render/places/theme.h"
#include "client/app/render/race/course/course_draw.h"
#include "shared/sim/crane/site.h"

typedef struct {
    const Frame *frame;
    const Crane *crane;
    const Level *level;
    const SiteLayout *layout;
    const Shape *first, *end;
} SitePen;

static void draw_water(const SitePen *pen, Weather weather)
{
    Canvas *canvas = pen->frame->canvas;
    const Transform world = weather_use_space(canvas, pen->layout);
    const Bounds seen = canvas_visible(canvas);
    if (seen.min.y < WATERLINE_Y) {
        materials_draw_water(
            pen->frame, (Bounds){vec_sub(seen.min, (Vec2){1, 1}), {seen.max.x + 1, WATERLINE_Y}});
        weather_draw_sea(pen->frame, weather, floor(seen.min.x));
    }
    canvas->space = world;
}

static void draw_shore(const SitePen *pen)
{
    const Geometry *geometry = &pen->level->geometry;
    for (const Shape *shape = pen->first; shape < pen->end; shape++)
        if (shape->role == ROLE_SHORE && !art_replaces(pen->frame->art, geometry, shape))
            course_draw_solid(pen->frame, geometry, shape,
                              (MaterialArea){shape->bounds, MATERIAL_USUAL});
}

/* The ship is seen cut open: between two parts of its hull is the far wall of a hold. */
static void draw_holds(const SitePen *pen)
{
    const Colour wall = colour_mix(palette.steel_dark, palette.shade, 0.62);
    const Shape *parts[TASK_SHAPES_MAX];
    size_t count = 0;
    for (const Shape *shape = pen->first; shape < pen->end && count < TASK_SHAPES_MAX; shape++)
        if (site_layout_is_hull(shape, pen->frame->look))
            parts[count++] = shape;
    for (size_t i = 0; i < count; i++) {
        const Bounds left = parts[i]->bounds;
        Bounds hold = {{left.max.x, left.min.y}, {left.max.x, left.min.y}};
        for (size_t k = 0; k < count; k++) {
            const Bounds right = parts[k]->bounds;
            const double top = min_real(left.max.y, right.max.y);
            if (right.min.x > left.max.x && top > max_real(hold.max.y, right.min.y))
                hold =
                    (Bounds){{left.max.x, max_real(left.min.y, right.min.y)}, {right.min.x, top}};
        }
        if (hold.max.x > hold.min.x)
            canvas_box(pen->frame->canvas, hold, wall);
    }
}

static void draw_ship(const SitePen *pen)
{
    const Frame *frame = pen->frame;
    const ShipPose pose = crane_ship(pen->crane, pen->level);
    const CanvasMove move =
        canvas_begin_move(frame->canvas, pose.pivot, ship_point(&pose, pose.pivot), pose.turn);
    draw_holds(pen);
    for (const Shape *shape = pen->first; shape < pen->end; shape++)
        if (shape->role == ROLE_ABOARD)
            course_draw_solid(frame, &pen->level->geometry, shape,
                              (MaterialArea){pen->layout->hull, MATERIAL_HULL});
    box_draw_standing(frame, pen->crane, pen->level, pen->layout->scale, true);
    canvas_end_move(frame->canvas, &move);
}

/* What lies under the water and the work fades into the deep, rather than ending there. */
static void draw_depths(const SitePen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const SiteLayout *layout = pen->layout;
    const Colour deep = theme_of(pen->frame)->deep;
    const Bounds seen = canvas_visible(canvas);
    const double heave = pen->level->task.ship.heave;
    const double top = min_real(layout->waterline, layout->work.min.y - heave);
    const double foot = min_real(layout->bottom, top - 2.5 * layout->scale);
    canvas_gradient(canvas, (Bounds){{seen.min.x, foot}, {seen.max.x, top}}, deep,
                    colour_fade(deep, 0));
    if (seen.min.y < foot)
        canvas_box(canvas, (Bounds){seen.min, {seen.max.x, foot}}, deep);
}

static void draw_zone(const SitePen *pen, const Shape *shape)
{
    Canvas *canvas = pen->frame->canvas;
    const double scale = pen->layout->scale;
    const double strength = pen->crane->trespassing ? 2 : 1;
    Vec2 points[POLYGON_MAX];
    const uint32_t count = shape->corner_count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = shape->corners[i].pos;
    if (count >= 3) {
        canvas_flat_polygon(canvas, points, count, colour_fade(palette.shade, 0.25));
        materials_draw_stripes(
            pen->frame, points, count,
            (Stripes){1.6 * scale, 0.55 * scale, colour_fade(palette.danger, 0.4 * strength)});
    }
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 next = points[(i + 1) % count];
        const Vec2 outside =
            vec_along(vec_lerp(points[i], next, 0.5), shape->corners[i].normal, 0.04);
        if (geometry_is_clear(&pen->level->geometry, 1 << ROLE_KEEP_OUT, outside, 0.01))
            canvas_line(canvas, points[i], next, 0.14 * scale, palette.danger);
    }
}

/* Of the pieces of one zone, only the first has the label. */
static bool joins_earlier_zone(const SitePen *pen, const Shape *zone)
{
    for (const Shape *shape = pen->first; shape < zone; shape++)
        if (shape->role == ROLE_KEEP_OUT && bounds_overlap(shape->bounds, zone->bounds))
            return true;
    return false;
}

static void draw_zones(const SitePen *pen)
{
    for (const Shape *shape = pen->first; shape < pen->end; shape++)
        if (shape->role == ROLE_KEEP_OUT)
            draw_zone(pen, shape);
    for (const Shape *shape = pen->first; shape < pen->end; shape++)
        if (shape->role == ROLE_KEEP_OUT && !joins_earlier_zone(pen, shape))
            text_draw_tag(pen->frame, bounds_centre(shape->bounds),
                          (TextStyle){12, palette.shade, .bold = true}, palette.danger, "KEEP OUT");
}

void site_draw(const Frame *frame, const Crane *crane, const Level *level, const SiteLayout *layout,
               Weather weather)
{
    const SiteShapes shapes = site_shapes(level);
    const SitePen pen = {frame, crane, level, layout, shapes.items, shapes.items + shapes.count};
    /* Halfway up the legs, where no panel covers them. */
    const double height = bounds_centre(layout->work).y;
    weather_draw_windsock(frame, (Vec2){layout->left_leg, height}, layout->scale, weather.wind);
    weather_draw_windsock(frame, (Vec2){layout->right_leg, height}, layout->scale, weather.wind);
    if (!frame->art)
        draw_water(&pen, weather);
    draw_shore(&pen);
    draw_ship(&pen);
    if (!frame->art)
        draw_depths(&pen);
    draw_zones(&pen);
    box_draw_standing(frame, crane, level, layout->scale, false);
}
