#include "client/app/hud/playback/timeline.h"

enum { TRACK_INSET = 22, HEIGHT = 72, SHORT_HEIGHT = 46, BUTTON_PITCH = 90 };
enum { BESIDE_DIAL = 150, BESIDE_CARD = 314 }; /* from the edges, to clear a crane's instruments */

Bounds timeline_bounds(const Frame *frame, const Scene *scene)
{
    const Vec2 size = frame->size;
    if (layout_is_compact(frame)) {
        const bool crane = kit_game(scene->course->level.kit) == GAME_CRANE;
        const bool low = layout_is_short(frame);
        Bounds foot = layout_foot(frame, crane);
        if (crane && low && !layout_is_narrow(frame)) {
            foot.max.x = size.x - BESIDE_CARD;
            foot.min.x = max_real(foot.max.x - 480, BESIDE_DIAL);
        }
        /* In a short window, it and its buttons must fit below a crane's quay. */
        return (Bounds){{foot.min.x, foot.max.y - (low ? SHORT_HEIGHT : HEIGHT)}, foot.max};
    }
    const double side = SIDE_WIDTH + 2 * MARGIN; /* the game's instruments have the corners */
    return (Bounds){{side, size.y - MARGIN - HEIGHT}, {size.x - side, size.y - MARGIN}};
}

double timeline_share(Bounds box, double x)
{
    return (x - box.min.x - TRACK_INSET) / (box.max.x - box.min.x - 2 * TRACK_INSET);
}

/* From the panel's top to the middle of its text, and from its bottom to the track. */
static double row_inset(Bounds box)
{
    return 0.3 * (box.max.y - box.min.y);
}

static Vec2 point_at(Bounds box, double share)
{
    return (Vec2){lerp(box.min.x + TRACK_INSET, box.max.x - TRACK_INSET, share),
                  box.max.y - row_inset(box)};
}

void timeline_draw(const Frame *frame, Bounds box, const Timeline *timeline)
{
    Canvas *canvas = frame->canvas;
    const Vec2 start = point_at(box, 0), head = point_at(box, timeline->share);
    const Vec2 end = point_at(box, 1), reach = {0, 0.45 * row_inset(box)};
    canvas_panel(canvas, box, 10, palette.panel);
    layout_declare(frame, box);
    canvas_line(canvas, start, end, 6, colour_fade(palette.muted, 0.3));
    canvas_line(canvas, start, head, 6, palette.accent);
    for (int i = 0; i < timeline->mark_count; i++) {
        const Vec2 at = point_at(box, timeline->marks[i]);
        canvas_line(canvas, vec_sub(at, reach), vec_add(at, reach), 3, palette.good);
    }
    canvas_circle(canvas, head, 9, palette.ink);

    const double taken =
        text_draw(frame, (Vec2){start.x - 4, box.min.y + row_inset(box)},
                  (TextStyle){16, timeline->state_colour, .bold = true}, timeline->state);
    text_draw(frame, (Vec2){end.x + 4, box.min.y + row_inset(box)},
              (TextStyle){14, palette.muted, ALIGN_RIGHT, .max_width = end.x - start.x - taken},
              timeline->detail);
}

double timeline_draw_buttons(const Frame *frame, Bounds box, const Tool *tools, int count)
{
    const double pitch = min_real((box.max.x - box.min.x + 6) / count, BUTTON_PITCH);
    Vec2 corner = {bounds_centre(box).x - pitch * count / 2 + 3, box.min.y - BUTTON_HEIGHT - 6};
    for (int i = 0; i < count; i++) {
        widget_button(frame, (Bounds){corner, vec_add(corner, (Vec2){pitch - 6, BUTTON_HEIGHT})},
                      tools[i].action, tools[i].text);
        corner.x += pitch;
    }
    return corner.y;
}
