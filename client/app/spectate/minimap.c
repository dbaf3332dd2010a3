#include "client/app/spectate/minimap.h"

#include "client/app/render/race/course/device_draw.h"
#include "client/app/render/race/course/moving_draw.h"
#include "client/app/render/race/racer_draw.h"

#include "client/app/render/seat_style.h"
#include "client/app/ui/widgets.h"
#include "shared/course/geometry_builder.h"

enum { HEIGHT_MIN = 40, PADDING = 10 };

Minimap minimap_place(const Geometry *geometry, Vec2 corner, Vec2 room)
{
    const Vec2 extent = vec_sub(geometry->bounds.max, geometry->bounds.min);
    const double scale =
        min_real((room.x - 2 * PADDING) / max_real(extent.x, 1), room.y / max_real(extent.y, 1));
    const double height = max_real(extent.y * scale, HEIGHT_MIN) + 2 * PADDING;
    const Bounds panel = {{corner.x - room.x, corner.y}, {corner.x, corner.y + height}};
    const Vec2 middle = bounds_centre(geometry->bounds);
    return (Minimap){
        panel, {vec_along(bounds_centre(panel), (Vec2){-middle.x, middle.y}, scale), scale, true}};
}

/* Positions outside the course are clamped to the panel's edge. */
static Vec2 spot(const Minimap *map, Vec2 place)
{
    const Vec2 at = transform_to_pixels(map->space, place);
    return (Vec2){clamp(at.x, map->panel.min.x + 4, map->panel.max.x - 4),
                  clamp(at.y, map->panel.min.y + 4, map->panel.max.y - 4)};
}

static void fill_shape(const Minimap *map, Canvas *canvas, const Shape *shape, Colour colour)
{
    Vec2 points[POLYGON_MAX] = {0};
    const size_t count = SDL_min(shape->corner_count, POLYGON_MAX);
    for (size_t i = 0; i < count; i++)
        points[i] = spot(map, shape->corners[i].pos);
    if (count == 1)
        canvas_circle(canvas, points[0], 1, colour);
    else if (count == 2)
        canvas_line(canvas, points[0], points[1], 1, colour);
    else
        canvas_polygon(canvas, points, count, colour);
}

static void draw_shape(const Minimap *map, Canvas *canvas, const Shape *shape)
{
    const Colour colours[ROLE_COUNT] = {[ROLE_SOLID] = colour_fade(palette.muted, 0.3),
                                        [ROLE_SLICK] = colour_fade(palette.ice, 0.3),
                                        [ROLE_HAZARD] = colour_fade(palette.danger, 0.45),
                                        [ROLE_ANCHOR] = colour_fade(palette.lamp, 0.7),
                                        [ROLE_CHECKPOINT] = colour_fade(palette.good, 0.3),
                                        [ROLE_FINISH] = palette.good};
    fill_shape(map, canvas, shape, colours[shape->role]);
    /* A dashed edge tells a hazard from a solid without its colour. */
    for (uint32_t i = 0; shape->role == ROLE_HAZARD && i < shape->corner_count; i++)
        canvas_dashes(canvas, spot(map, shape->corners[i].pos),
                      spot(map, shape->corners[(i + 1) % shape->corner_count].pos), 1, 2,
                      colour_fade(palette.ink, 0.7));
}

static void draw_devices(const Minimap *map, Canvas *canvas, const Scene *scene)
{
    const DeviceList *devices = &scene->course->level.devices;
    for (int i = 0; i < devices->count; i++) {
        const Device *device = &devices->items[i];
        const Colour colour =
            colour_fade(device_colour(device), device_is_shown_active(scene, i) ? 0.9 : 0.25);
        for (uint32_t shape = 0; shape < device->geometry.shape_count; shape++)
            fill_shape(map, canvas, &device->geometry.shapes[shape], colour);
    }
}

static void draw_moving_parts(const Minimap *map, Canvas *canvas, const Scene *scene)
{
    const MovingParts *parts = &scene->course->level.moving;
    for (int i = 0; i < parts->count; i++) {
        const MovingPart *part = &parts->items[i];
        const Placement placement = moving_shown_placement(scene, part);
        for (uint32_t each = 0; each < part->geometry.shape_count; each++) {
            Corner corners[SHAPE_CORNERS_MAX];
            const Shape shape =
                moving_part_shape(part, placement, &part->geometry.shapes[each], corners);
            draw_shape(map, canvas, &shape);
        }
    }
}

static void draw_view(const Minimap *map, Canvas *canvas, Bounds seen)
{
    const Vec2 low = spot(map, seen.min);
    const Vec2 high = spot(map, seen.max);
    const Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (int i = 0; i < 4; i++)
        canvas_line(canvas, corners[i], corners[i + 1], 1, colour_fade(palette.ink, 0.6));
}

void minimap_draw(const Minimap *map, const Frame *frame, const Scene *scene, Bounds seen)
{
    Canvas *canvas = frame->canvas;
    const Level *level = &scene->course->level;
    canvas_panel(canvas, map->panel, 10, palette.panel);
    layout_declare(frame, map->panel);
    for (uint32_t i = 0; i < level->geometry.shape_count; i++)
        draw_shape(map, canvas, &level->geometry.shapes[i]);
    draw_devices(map, canvas, scene);
    draw_moving_parts(map, canvas, scene);
    draw_view(map, canvas, seen);
    for (int i = 0; i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        canvas_circle(canvas, spot(map, rival->pose.pos), 3, racer_colour(&rival->who, false));
    }
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        const Vec2 at = spot(map, game_pose(&scene->focus, seat, level).pos);
        canvas_circle(canvas, at, 3.5, seat_style(scene, seat).colour);
        if (seat == scene->focus_seat)
            canvas_ring(canvas, at, 5.5, 1.5, palette.ink);
    }
}
