#include "client/app/render/race/course/moving_draw.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/places/surfaces.h"
#include "client/app/render/race/course/device_draw.h"
#include "shared/course/geometry_builder.h"
#include "shared/sim/race/carrying.h"
#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

enum { DASHES_MAX = 200, TEETH_MAX = 60 };

static const double earshot = 14;   /* metres */
static const double loud_speed = 8; /* metres a second */

/* One part, as it is in this frame. */
typedef struct {
    const Frame *frame;
    const MovingPart *part;
    Placement placement;
    const Device *driver; /* one on its channel, or NULL */
    Colour colour;
} PartPen;

static double shown_ticks(const Scene *scene, const MovingPart *part)
{
    if (scene->has_focus)
        return scene->focus.race.clocks.ticks[part->clock];
    return part->clock == 0 ? scene->tick : 0;
}

Placement moving_shown_placement(const Scene *scene, const MovingPart *part)
{
    return moving_part_placement(part, shown_ticks(scene, part));
}

static const Device *driver_of(const Level *level, const MovingPart *part)
{
    for (int i = 0; part->clock > 0 && i < level->devices.count; i++)
        if (level->devices.items[i].channel == level->moving.drives[part->clock - 1])
            return &level->devices.items[i];
    return NULL;
}

static void draw_each(const Frame *frame, const Scene *scene, void (*draw)(const PartPen *pen))
{
    const Level *level = &scene->course->level;
    const Bounds visible = canvas_visible(frame->canvas);
    const Bounds area = bounds_union(bounds_around(visible.min, 3), bounds_around(visible.max, 3));
    for (int i = 0; i < level->moving.count; i++) {
        const MovingPart *part = &level->moving.items[i];
        if (!bounds_overlap(part->sweep, area))
            continue;
        const Device *driver = driver_of(level, part);
        const Colour usual = moving_part_role(part) == ROLE_HAZARD ? palette.danger : palette.lamp;
        draw(&(PartPen){frame, part, moving_shown_placement(scene, part), driver,
                        driver ? device_colour(driver) : usual});
    }
}

/* A chevron with its tip at `at`. */
static void draw_arrow(Canvas *canvas, Vec2 at, Vec2 way, Colour colour)
{
    for (int side = -1; side <= 1; side += 2)
        canvas_line(canvas, at, vec_along(vec_along(at, way, -0.4), vec_left(way), 0.3 * side), 0.1,
                    colour);
}

/* A rail, with a stop at each end or, on a loop, an arrow on each leg. */
static void draw_rail(const PartPen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const PartMotion *motion = &pen->part->motion;
    const Vec2 home = moving_part_hub(pen->part);
    const int count = motion->point_count;
    for (int leg = 0; leg < count - !motion->loops; leg++) {
        const Vec2 from = vec_add(home, motion->path[leg]);
        const Vec2 to = vec_add(home, motion->path[(leg + 1) % count]);
        canvas_line(canvas, from, to, 0.26, colour_fade(palette.shade, 0.7));
        canvas_line(canvas, from, to, 0.07, colour_fade(pen->colour, 0.7));
        if (motion->loops && vec_distance(from, to) > 1)
            draw_arrow(canvas, vec_lerp(from, to, 0.5), vec_unit(vec_sub(to, from)), pen->colour);
    }
    for (int end = 0; end < count && !motion->loops; end += count - 1) {
        canvas_circle(canvas, vec_add(home, motion->path[end]), 0.3, palette.shade);
        canvas_circle(canvas, vec_add(home, motion->path[end]), 0.16, pen->colour);
    }
}

/* The circle that its farthest corner sweeps, with arrows, and an arm from the pivot. */
static void draw_orbit(const PartPen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const MovingPart *part = pen->part;
    const Vec2 pivot = pen->placement.pivot;
    const Vec2 middle =
        moving_part_point(part, pen->placement, bounds_centre(part->geometry.nodes[0].bounds));
    canvas_line(canvas, pivot, middle, 0.26, colour_fade(palette.shade, 0.7));
    canvas_line(canvas, pivot, middle, 0.07, colour_fade(pen->colour, 0.7));
    if (part->arm < 1.6)
        return;
    const int dashes = (int)min_real(6 * part->arm, DASHES_MAX);
    for (int i = 0; i < dashes; i++)
        canvas_line(canvas, vec_along(pivot, trig_direction_degrees(360.0 * i / dashes), part->arm),
                    vec_along(pivot, trig_direction_degrees(360 * (i + 0.5) / dashes), part->arm),
                    0.06, colour_fade(pen->colour, 0.5));
    for (int degrees = 45; degrees < 360; degrees += 90) {
        const Vec2 outward = trig_direction_degrees(degrees);
        draw_arrow(canvas, vec_along(pivot, outward, part->arm),
                   vec_scale(vec_left(outward), copysign(1, part->motion.spin)),
                   colour_fade(pen->colour, 0.8));
    }
}

static void draw_track(const PartPen *pen)
{
    if (pen->part->motion.point_count > 0)
        draw_rail(pen);
    if (pen->part->motion.spin != 0)
        draw_orbit(pen);
}

void moving_draw_tracks(const Frame *frame, const Scene *scene)
{
    draw_each(frame, scene, draw_track);
}

/* They point inwards, so that the outline is what hurts. */
static void draw_teeth(Canvas *canvas, const Corner *edge, Vec2 end)
{
    const int count = (int)clamp(edge->length / 0.5 + 0.5, 1, TEETH_MAX);
    for (int i = 0; i < count; i++) {
        const Vec2 from = vec_lerp(edge->pos, end, (double)i / count);
        const Vec2 to = vec_lerp(edge->pos, end, (i + 1.0) / count);
        const Vec2 tooth[] = {from, to, vec_along(vec_lerp(from, to, 0.5), edge->normal, -0.25)};
        canvas_polygon(canvas, tooth, 3, palette.shade);
    }
}

static void draw_rivets(Canvas *canvas, const Corner *edge, Vec2 end)
{
    const int count = (int)min_real(edge->length, TEETH_MAX);
    for (int i = 0; i < count; i++)
        canvas_circle(canvas,
                      vec_along(vec_lerp(edge->pos, end, (i + 0.5) / count), edge->normal, -0.27),
                      0.06, colour_fade(palette.ink, 0.5));
}

static bool is_exposed(const MovingPart *part, const Corner *drawn)
{
    const Vec2 middle = vec_along(drawn->pos, vec_left(drawn->normal), drawn->length / 2);
    return geometry_is_clear(&part->geometry, ROLES_ALL, vec_along(middle, drawn->normal, 0.1),
                             0.05);
}

/* Draws a solid that does not turn in its own material, where the map has it but with the view
 * shifted, so that the pattern moves with it. Returns false, having drawn nothing, for any other.
 */
static bool draw_in_material(const PartPen *pen, const Shape *drawn)
{
    const Frame *frame = pen->frame;
    const MaterialArea *area = frame->look ? look_area_of(frame->look, drawn->bounds) : NULL;
    if (!area || drawn->role != ROLE_SOLID || drawn->corner_count < 3 ||
        pen->part->motion.spin != 0)
        return false;
    Vec2 points[SHAPE_CORNERS_MAX];
    for (uint32_t i = 0; i < drawn->corner_count; i++)
        points[i] = drawn->corners[i].pos;
    const Transform space = frame->canvas->space;
    frame->canvas->space.origin =
        transform_to_pixels(space, moving_part_point(pen->part, pen->placement, (Vec2){0, 0}));
    surface_draw(frame, points, drawn->corner_count, *area);
    frame->canvas->space = space;
    return true;
}

/* Its markings are fixed to its edges, so they move and turn with it. */
static void draw_shape(const PartPen *pen, const Shape *drawn)
{
    Canvas *canvas = pen->frame->canvas;
    Corner corners[SHAPE_CORNERS_MAX];
    Vec2 points[SHAPE_CORNERS_MAX];
    const uint32_t count =
        moving_part_shape(pen->part, pen->placement, drawn, corners).corner_count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = corners[i].pos;
    const Colour fill = drawn->role == ROLE_HAZARD  ? palette.danger
                        : drawn->role == ROLE_SLICK ? colour_mix(palette.ice, palette.concrete, 0.5)
                                                    : palette.steel_dark;
    const Colour rim = drawn->role == ROLE_SLICK && !pen->driver ? palette.ice : pen->colour;
    const bool plain = !draw_in_material(pen, drawn);
    if (plain && count >= 3)
        canvas_polygon(canvas, points, count, fill);
    else if (count == 1)
        canvas_circle(canvas, corners[0].pos, 0.2, rim);
    for (uint32_t i = 0; i < count; i++) {
        const Vec2 end = points[(i + 1) % count];
        if (!is_exposed(pen->part, &drawn->corners[i]))
            continue;
        if (count >= 3 && drawn->role == ROLE_HAZARD)
            draw_teeth(canvas, &corners[i], end);
        else if (plain && count >= 3 && drawn->role == ROLE_SOLID)
            draw_rivets(canvas, &corners[i], end);
        canvas_line(canvas, vec_along(points[i], corners[i].normal, -0.05),
                    vec_along(end, corners[i].normal, -0.05), 0.12, rim);
    }
}

static void draw_part(const PartPen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const MovingPart *part = pen->part;
    const Geometry *own = &part->geometry;
    if (moving_part_role(part) == ROLE_ANCHOR) {
        const Vec2 at = moving_part_point(part, pen->placement, own->shapes[0].corners[0].pos);
        canvas_glow(canvas, at, 1.7, colour_fade(palette.lamp, 0.45));
        canvas_circle(canvas, at, 0.42, palette.shade);
        canvas_ring(canvas, at, 0.28, 0.15, palette.lamp);
    } else {
        for (uint32_t i = 0; i < own->shape_count; i++)
            draw_shape(pen, &own->shapes[i]);
    }
    const Vec2 hub = moving_part_point(part, pen->placement, moving_part_hub(part));
    if (part->motion.spin != 0) {
        canvas_circle(canvas, hub, 0.3, palette.shade);
        canvas_line(canvas, vec_along(hub, pen->placement.turn, -0.2),
                    vec_along(hub, pen->placement.turn, 0.2), 0.1, pen->colour);
    }
    if (pen->driver)
        text_draw_tag(pen->frame, (Vec2){hub.x, hub.y - 1},
                      (TextStyle){15, pen->colour, .bold = true}, palette.shade,
                      (char[]){device_letter(pen->driver), '\0'});
}

void moving_draw_parts(const Frame *frame, const Scene *scene)
{
    draw_each(frame, scene, draw_part);
}

double moving_loudness(const Scene *scene)
{
    const Level *level = &scene->course->level;
    const Vec2 ear = scene_racer(scene)->body.pos;
    double loudest = 0;
    for (int i = 0; i < level->moving.count && !scene->focus.progress.finished; i++) {
        const MovingPart *part = &level->moving.items[i];
        if (!bounds_overlap(part->sweep, bounds_around(ear, earshot)) ||
            !carrying_clock_runs(&scene->focus.race, level, part->clock))
            continue;
        const double ticks = shown_ticks(scene, part);
        const Vec2 corner = part->geometry.shapes[0].corners[0].pos;
        const Vec2 at = moving_part_point(part, moving_part_placement(part, ticks), corner);
        const Vec2 next = moving_part_point(part, moving_part_placement(part, ticks + 1), corner);
        const double effort = min_real(vec_distance(at, next) * TICK_HZ / loud_speed, 1);
        loudest = max_real(loudest, effort * (1 - vec_distance(at, ear) / earshot));
    }
    return loudest;
}
