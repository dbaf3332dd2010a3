#include "client/app/hud/room_title.h"

#include "client/app/ui/widgets.h"
#include "client/game/course_info.h"

void room_title_describe(char *out, size_t size, const Frame *frame, const Round *round)
{
    if (round->cup_size > 1 && layout_is_compact(frame))
        text_format(out, size, "heat %d of %d", round->heat, round->cup_size);
    else if (round->cup_size > 1)
        text_format(out, size, "%s · heat %d of %d", round->room, round->heat, round->cup_size);
    else
        text_copy(out, size, round->room);
}

static void draw_credits(const Frame *frame, const Course *course)
{
    const TextStyle style = {12, palette.ink, ALIGN_RIGHT, .shadow = true,
                             .max_width = frame->size.x - 2 * MARGIN};
    text_draw(frame, (Vec2){frame->size.x - MARGIN, frame->size.y - 8}, style,
              credits_line(&course->credits).text);
}

static Bounds draw_compact(const Frame *frame, const char *title, const char *detail)
{
    TextStyle style = {15, palette.ink, .bold = true, .shadow = true,
                       .max_width = layout_side_width(frame)};
    const Bounds box = {{COMPACT_MARGIN, BELOW_BUTTONS},
                        {COMPACT_MARGIN + style.max_width, BELOW_BUTTONS + 40}};
    text_draw(frame, vec_add(box.min, (Vec2){2, 10}), style, title);
    layout_declare(frame, box);
    style.size = 14;
    style.bold = false;
    text_draw(frame, vec_add(box.min, (Vec2){2, 30}), style, detail);
    return box;
}

Bounds room_title_draw(const Frame *frame, const Course *course, const char *detail)
{
    draw_credits(frame, course);
    const char *title = course_info_title(course);
    if (layout_is_compact(frame))
        return draw_compact(frame, title, detail);
    const Bounds box = widget_panel(frame, (Vec2){MARGIN + SIDE_WIDTH / 2.0, MARGIN},
                                    (Vec2){SIDE_WIDTH, TITLE_HEIGHT});
    text_draw(frame, vec_add(box.min, (Vec2){14, 20}),
              (TextStyle){19, palette.ink, .bold = true, .max_width = 222}, title);
    text_draw(frame, vec_add(box.min, (Vec2){14, 43}),
              (TextStyle){14, palette.muted, .max_width = 222}, detail);
    return box;
}
