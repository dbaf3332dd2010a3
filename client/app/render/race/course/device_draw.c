#include "client/app/render/race/course/device_draw.h"

#include "client/app/render/places/materials.h"
#include "client/app/render/race/course/area_draw.h"
#include "client/app/render/race/course/fixture_draw.h"
#include "shared/base/text.h"

static const double change_seconds = 0.12;

bool device_is_shown_active(const Scene *scene, int index)
{
    const Device *device = &scene->course->level.devices.items[index];
    if (scene->has_focus)
        return device_is_active(&scene->focus.race.devices, index);
    return device_kinds[device->kind].tangible && device->parameters[PARAMETER_INVERTED] == 0;
}

Colour device_colour(const Device *device)
{
    static const Colour *const own[DEVICE_KIND_COUNT] = {[DEVICE_CRUMBLE] = &palette.rope,
                                                         [DEVICE_SPRING] = &palette.good,
                                                         [DEVICE_BOOSTER] = &palette.lamp,
                                                         [DEVICE_WIND] = &palette.foam,
                                                         [DEVICE_ZONE] = &palette.ice};
    return own[device->kind] ? *own[device->kind] : palette_member(device->channel);
}

void device_animations_update(DeviceAnimations *animations, const Scene *scene, double seconds)
{
    for (int i = 0; i < scene->course->level.devices.count; i++)
        animations->shares[i] = approach(animations->shares[i], device_is_shown_active(scene, i),
                                         seconds / change_seconds);
}

/* Its corners, with their heights above `foot` multiplied by `squash`. */
static size_t outline_of(const Shape *shape, double foot, double squash, Vec2 points[POLYGON_MAX])
{
    for (uint32_t i = 0; i < shape->corner_count; i++)
        points[i] = (Vec2){shape->corners[i].pos.x, lerp(foot, shape->corners[i].pos.y, squash)};
    return shape->corner_count;
}

/* It sinks and lights up under a load. Its label is below, where no racer hides it. */
static void draw_plate(const DevicePen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const Geometry *own = &pen->device->geometry;
    const Bounds box = pen->device->bounds;
    const Vec2 foot = {bounds_centre(box).x, box.min.y};
    const Colour top = colour_mix(pen->colour, palette.ink, 0.5 * pen->share);
    canvas_glow(canvas, foot, 1 + (box.max.x - box.min.x) / 2,
                colour_fade(pen->colour, 0.15 + 0.35 * pen->share));
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++) {
        Vec2 points[POLYGON_MAX];
        const size_t count = outline_of(shape, foot.y, 1 - 0.6 * pen->share, points);
        if (count >= 3)
            canvas_polygon(canvas, points, count, colour_fade(pen->colour, 0.6));
        for (size_t i = 0; i < count; i++)
            canvas_line(canvas, points[i], points[(i + 1) % count], 0.1, top);
    }
    char weight[24] = "";
    if (pen->device->parameters[PARAMETER_WEIGHT] > 1)
        text_format(weight, sizeof weight, " ×%.3g", pen->device->parameters[PARAMETER_WEIGHT]);
    pen_label(pen, (Vec2){foot.x, foot.y - 0.8}, pen->share > 0.5, weight);
}

/* Low on a tall door, to be seen from the ground. */
static Vec2 door_label_pos(const Device *door)
{
    const Vec2 middle = bounds_centre(door->bounds);
    return (Vec2){middle.x, min_real(middle.y, door->bounds.min.y + 3)};
}

/* Shut, it is a striped slab. Open, only a dashed outline is left. */
static void draw_door(const DevicePen *pen)
{
    Canvas *canvas = pen->frame->canvas;
    const Geometry *own = &pen->device->geometry;
    for (const Shape *shape = own->shapes; shape < own->shapes + own->shape_count; shape++) {
        Vec2 points[POLYGON_MAX];
        const size_t count = outline_of(shape, 0, 1, points);
        if (count >= 3 && pen->share > 0) {
            canvas_polygon(canvas, points, count, colour_fade(palette.steel_dark, pen->share));
            materials_draw_stripes(
                pen->frame, points, count,
                (Stripes){1.2, 0.25, colour_fade(pen->colour, 0.6 * pen->share)});
        }
        for (size_t i = 0; i < count; i++) {
            const Vec2 from = points[i], to = points[(i + 1) % count];
            pen_dashes(canvas, from, to, colour_fade(pen->colour, 0.7));
            canvas_line(canvas, from, to, 0.14, colour_fade(pen->colour, pen->share));
        }
    }
    const bool inverted = pen->device->parameters[PARAMETER_INVERTED] != 0;
    pen_timed_label(pen, door_label_pos(pen->device), (pen->share > 0.5) == inverted);
}

static void draw_wires(Canvas *canvas, const DeviceList *devices, const Device *plate, double share)
{
    for (const Device *door = devices->items; door < devices->items + devices->count; door++) {
        if (door->kind != DEVICE_DOOR || door->channel != plate->channel)
            continue;
        pen_dashes(canvas, bounds_centre(plate->bounds), door_label_pos(door),
                   colour_fade(device_colour(plate), 0.55 + 0.45 * share));
    }
}

void device_draw_all(const Frame *frame, const Scene *scene, const DeviceAnimations *animations)
{
    static DeviceDrawer *const drawers[DEVICE_KIND_COUNT] = {
        [DEVICE_PLATE] = draw_plate,
        [DEVICE_DOOR] = draw_door,
        [DEVICE_CRUMBLE] = fixture_draw_crumble,
        [DEVICE_SPRING] = fixture_draw_spring,
        [DEVICE_BOOSTER] = area_draw_booster,
        [DEVICE_WIND] = area_draw_wind,
        [DEVICE_SWITCH] = fixture_draw_switch,
        [DEVICE_PORTAL] = fixture_draw_portal,
        [DEVICE_ZONE] = area_draw_zone,
    };
    const DeviceList *devices = &scene->course->level.devices;
    for (int i = 0; i < devices->count; i++)
        if (devices->items[i].kind == DEVICE_PLATE || devices->items[i].kind == DEVICE_SWITCH)
            draw_wires(frame->canvas, devices, &devices->items[i], animations->shares[i]);
    const Bounds visible = canvas_visible(frame->canvas);
    const Bounds area = bounds_union(bounds_around(visible.min, 3), bounds_around(visible.max, 3));
    for (int i = 0; i < devices->count; i++) {
        const Device *device = &devices->items[i];
        if (bounds_overlap(device->bounds, area))
            drawers[device->kind](
                &(DevicePen){frame, &scene->course->level, device, device_colour(device),
                             animations->shares[i], device_is_shown_active(scene, i),
                             scene->has_focus ? scene->focus.race.devices.timers[i] : 0});
    }
}
