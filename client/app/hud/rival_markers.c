#include "client/app/hud/rival_markers.h"

#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/widgets.h"

enum { MARKERS_MAX = 3, HEIGHT = 22, ARROW_WIDTH = 22, EDGE = 4 };

/* `place` is the rival's, in the layout space. The marker keeps off `racer`. */
static void draw_marker(const Frame *frame, Vec2 place, const Rival *rival, double metres,
                        Bounds racer)
{
    const Colour colour = racer_colour(&rival->who, false);
    char distance[16];
    text_format(distance, sizeof distance, " · %.0f m", metres);
    const TextStyle style = {13, colour, .max_width = layout_is_compact(frame) ? 56 : 90};
    const TextStyle small = {.size = 12, .colour = palette.ink};
    const double name = text_draw_width(frame, style, rival->who.name);
    const Vec2 half = {(ARROW_WIDTH + name + 6 + text_draw_width(frame, small, " · 000 m")) / 2,
                       HEIGHT / 2.0};
    const Vec2 at = {clamp(place.x, half.x + EDGE, frame->size.x - half.x - EDGE),
                     clamp(place.y, half.y + EDGE, frame->size.y - half.y - EDGE)};
    Bounds box = {vec_sub(at, half), vec_add(at, half)};
    int slide = at.y < frame->size.y / 2 ? 1 : -1;
    if (layout_overlap(box, racer)) {
        box.max.y = racer.min.y;
        box.min.y = box.max.y - HEIGHT;
        slide = -1;
    }
    if (!layout_slide(frame, &box, slide, frame->size.y / 4) || layout_overlap(box, racer))
        return;
    layout_declare(frame, box);
    canvas_panel(frame->canvas, box, 8, colour_fade(palette.panel, 0.8));
    const Vec2 way = vec_unit(vec_sub(place, at));
    const double y = bounds_centre(box).y;
    const Vec2 arrow = {way.x > 0 ? box.max.x - 12 : box.min.x + 12, y};
    const Vec2 base = vec_along(arrow, way, -5);
    const Vec2 points[] = {vec_along(base, vec_left(way), 5), vec_along(arrow, way, 8),
                           vec_along(base, vec_left(way), -5)};
    canvas_polygon(frame->canvas, points, 3, colour);
    const double left = box.min.x + (way.x > 0 ? 6 : ARROW_WIDTH);
    text_draw(frame, (Vec2){left, y}, style, rival->who.name);
    text_draw(frame, (Vec2){left + name, y}, small, distance);
}

void rival_markers_draw(const Frame *frame, const SceneRenderer *renderer, const Scene *scene)
{
    if (!scene->has_focus || kit_game(scene->course->level.kit) != GAME_RACE)
        return;
    const Vec2 own = scene_racer_pos(scene, scene->focus_seat);
    const double scale = 1 / canvas_layout_scale(frame->canvas);
    const Bounds window = {{0, 0}, frame->size};
    bool marked[OTHERS_MAX] = {0};
    for (int count = 0; count < (layout_is_compact(frame) ? 2 : MARKERS_MAX); count++) {
        int nearest = -1;
        double least = INFINITY;
        Vec2 place = {0, 0};
        for (int i = 0; i < scene->rival_count; i++) {
            const Vec2 pos = scene->rivals[i].pose.pos;
            const Vec2 at = vec_scale(transform_to_pixels(renderer->world, pos), scale);
            if (marked[i] || bounds_contain(window, at) || vec_distance(own, pos) >= least)
                continue;
            nearest = i;
            least = vec_distance(own, pos);
            place = at;
        }
        if (nearest < 0)
            return;
        marked[nearest] = true;
        draw_marker(frame, place, &scene->rivals[nearest], least,
                    scene_renderer_focus_area(renderer, frame, scene));
    }
}
