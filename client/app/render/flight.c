#include "client/app/render/flight.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/ui/layout.h"
#include "client/game/course_info.h"

static const double grace_seconds = 0.4;    /* for a player who was still swinging */
static const Vec2 cruising_span = {60, 42}; /* metres in view */

void flight_begin(Flight *flight, const Course *course, double seconds)
{
    *flight = (Flight){.flying = kit_game(course->level.kit) == GAME_RACE, .length = seconds};
}

void flight_event(Flight *flight, const SDL_Event *event)
{
    const bool pressed =
        key_is_press(event) || gamepad_touched(event) != PAD_NONE || touch_event_of(event);
    if (pressed && flight->elapsed > grace_seconds)
        flight->flying = false;
}

static double ease(double share)
{
    share = clamp(share, 0, 1);
    return share * share * (3 - 2 * share);
}

/* The finish is the first, and the start the last. */
static Vec2 waypoint(const Geometry *geometry, uint32_t index)
{
    const uint32_t last_gate = geometry->checkpoint_count;
    return index > last_gate ? geometry->start : bounds_centre(geometry->gates[last_gate - index]);
}

static double leg_length(const Geometry *geometry, uint32_t leg)
{
    return vec_distance(waypoint(geometry, leg), waypoint(geometry, leg + 1));
}

static Vec2 point_at(const Geometry *geometry, double share)
{
    double left = 0;
    for (uint32_t leg = 0; leg <= geometry->checkpoint_count; leg++)
        left += leg_length(geometry, leg) * clamp(share, 0, 1);
    for (uint32_t leg = 0; leg <= geometry->checkpoint_count; leg++) {
        const double length = leg_length(geometry, leg);
        if (left < length)
            return vec_lerp(waypoint(geometry, leg), waypoint(geometry, leg + 1), left / length);
        left -= length;
    }
    return geometry->start;
}

Framing flight_framing(const Geometry *geometry, Framing home, double share)
{
    /* The mean of some points nearby rounds the corners. */
    enum { REACH = 4 };
    const double along = ease((share - 0.08) / 0.84);
    const double spacing = 0.03 * along * (1 - along);
    Vec2 centre = {0, 0};
    for (int i = -REACH; i <= REACH; i++)
        centre = vec_along(centre, point_at(geometry, along + i * spacing), 1.0 / (2 * REACH + 1));
    /* It looks a little along its way, since there is nothing beyond the finish. */
    const Vec2 ahead = vec_unit(vec_sub(waypoint(geometry, 1), waypoint(geometry, 0)));
    centre = vec_along(centre, ahead, 0.2 * cruising_span.x * (1 - along) * (1 - along));
    const double landing = ease((share - 0.7) / 0.3);
    return (Framing){vec_along(centre, vec_sub(home.centre, geometry->start), landing),
                     vec_lerp(cruising_span, home.span, landing)};
}

static Framing overview(const Geometry *geometry)
{
    Bounds way = bounds_around(geometry->start, 0);
    for (uint32_t i = 0; i <= geometry->checkpoint_count; i++)
        way = bounds_union(way, bounds_around(waypoint(geometry, i), 0));
    return (Framing){bounds_centre(way), vec_add(vec_sub(way.max, way.min), (Vec2){40, 40})};
}

static void draw_caption(const Frame *frame, const Course *course)
{
    const Vec2 size = frame->size;
    const uint32_t checkpoints = course->level.geometry.checkpoint_count;
    canvas_gradient(frame->canvas, (Bounds){{0, 0}, {size.x, 170}},
                    colour_fade(palette.shade, 0.85), colour_fade(palette.shade, 0));
    TextStyle style = {layout_is_narrow(frame) ? 32 : 44,
                       palette.ink,
                       ALIGN_CENTRE,
                       .bold = true,
                       .shadow = true,
                       .max_width = layout_fit_width(frame, size.x)};
    text_draw(frame, (Vec2){size.x / 2, 44}, style, course_info_title(course));
    char detail[96] = "";
    if (checkpoints > 0)
        text_format(detail, sizeof detail, "%u checkpoint%s", checkpoints,
                    checkpoints == 1 ? "" : "s");
    text_append(detail, sizeof detail, " · ", frame->touch ? "tap to skip" : "any key skips");
    style.size = 17;
    style.bold = false;
    text_draw(frame, (Vec2){size.x / 2, 86}, style, detail);
}

bool flight_draw(Flight *flight, SceneRenderer *renderer, const Frame *frame, const Scene *scene)
{
    const double seconds = max_real(frame->now - renderer->drawn_at, 0);
    const double length = flight->length;
    const bool was_shown = flight->elapsed > 0;
    flight->elapsed += was_shown ? seconds : TICK_SECONDS;
    if (!flight->flying || flight->elapsed >= length) {
        renderer->camera.placed &= !was_shown;
        *flight = (Flight){0};
        scene_renderer_draw(renderer, frame, scene);
        return false;
    }
    scene_renderer_update(renderer, scene, min_real(seconds, 0.1));
    const Geometry *geometry = &scene->course->level.geometry;
    const Framing home = game_renderer_for(scene->course)->framing(scene);
    const Framing view = frame->reduced_motion
                             ? overview(geometry)
                             : flight_framing(geometry, home, flight->elapsed / length);
    scene_renderer_show_from(renderer, frame, scene, view);
    draw_caption(frame, scene->course);
    return true;
}
