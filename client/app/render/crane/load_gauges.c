#include "client/app/render/crane/load_gauges.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/crane/crane_hud.h"
#include "shared/bot/coach.h"

enum { WIDTH = 244, ROW = 19, PADDING = 7, BAR_LEFT = 172 };

static const double limit_at = 0.6; /* of a bar's length */

static void draw_gauge(const Frame *frame, Vec2 left, Measure measure, const Grading *grading)
{
    static const char *const names[MEASURE_COUNT] = {"down", "offset", "drift"};
    const double value = grading->values[measure];
    const double limit = grading->limits[measure];
    const bool over = value >= limit;
    const Colour colour = over ? palette.danger : palette.good;
    char text[48];
    text_format(text, sizeof text, "%s %s", over ? "✗" : "✓", names[measure]);
    text_draw(frame, left, (TextStyle){13, colour, .bold = over}, text);
    text_format(text, sizeof text, "%.1f / %g %s", value, limit, grading_unit(measure));
    text_draw(frame, (Vec2){left.x + BAR_LEFT - 8, left.y},
              (TextStyle){13, palette.ink, ALIGN_RIGHT, .bold = over}, text);

    const Vec2 start = {left.x + BAR_LEFT, left.y};
    const Vec2 length = {WIDTH - BAR_LEFT - 2 * PADDING, 0};
    const Vec2 mark = vec_along(start, length, limit_at);
    const double share = clamp(limit_at * value / limit, 0.02, 1);
    canvas_line(frame->canvas, start, vec_add(start, length), 7, colour_fade(palette.muted, 0.3));
    canvas_line(frame->canvas, start, vec_along(start, length, share), 7, colour);
    canvas_line(frame->canvas, (Vec2){mark.x, mark.y - 7}, (Vec2){mark.x, mark.y + 7}, 2,
                palette.ink);
}

/* Both levers' advice shows, so that each of two operators knows what the other is about to do. */
static void draw_advice(const Frame *frame, Vec2 middle, Advice advice)
{
    static const char *const pushes[] = {"◀ push", "", "push ▶"};
    static const char *const hoists[] = {[HOIST_WAIT] = "",
                                         [HOIST_LIFT] = "▲ lift",
                                         [HOIST_LOWER] = "▼ lower",
                                         [HOIST_EASE] = "let go"};
    const TextStyle style = {16, palette.accent, ALIGN_CENTRE, .bold = true};
    if (advice.push == 0 && advice.hoist == HOIST_WAIT)
        text_draw(frame, middle, style, "wait");
    text_draw(frame, (Vec2){middle.x + advice.push * WIDTH / 3.0, middle.y}, style,
              pushes[advice.push + 1]);
    text_draw(frame, middle, style, hoists[advice.hoist]);
}

void load_gauges_draw(const Frame *frame, const Scene *scene, Vec2 above, bool coach)
{
    const Crane *crane = &scene->focus.crane;
    const Level *level = &scene->course->level;
    if (crane->progress.finished)
        return;
    const Grading grading = grading_to_teach(crane, level);
    const bool near = grading_nearness(crane, level, crane_goal(crane, level)) > 0.5;
    const int wanted = near ? MEASURE_COUNT : crane->hoist_v > 0 ? 1 : 0;
    const int gauges = level->tuning.crane.instruments != 0 ? wanted : 0;
    if (gauges == 0 && !coach)
        return;
    Canvas *canvas = frame->canvas;
    const Transform world = canvas->space;
    const Vec2 pixels = transform_to_pixels(world, above);
    canvas_use_layout(canvas);
    const Vec2 foot = transform_from_pixels(canvas->space, pixels);
    const double top = foot.y - ROW * (gauges + coach) - PADDING;
    const Bounds dial = crane_hud_dial_bounds(frame);
    const double least = top < dial.max.y && foot.y > dial.min.y ? dial.max.x + PADDING : 0;
    const double left = min_real(max_real(foot.x - WIDTH / 2.0, least), frame->size.x - WIDTH);
    const Bounds box = {{left, top}, {left + WIDTH, foot.y}};
    canvas_panel(canvas, box, 8, palette.panel);
    const double first = box.min.y + (PADDING + ROW) / 2.0;
    for (int i = 0; i < gauges; i++)
        draw_gauge(frame, (Vec2){left + PADDING, first + ROW * (gauges - 1 - i)}, (Measure)i,
                   &grading);
    if (coach)
        draw_advice(frame, (Vec2){left + WIDTH / 2.0, first + ROW * gauges},
                    coach_advice(crane, level));
    canvas->space = world;
}
