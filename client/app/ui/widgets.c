#include "client/app/ui/widgets.h"

#include "client/app/render/places/backdrop.h"

enum { KEY_GAP = 5, CONTROLS_HEIGHT = 72 };

static TextStyle key_style(void)
{
    return (TextStyle){14, palette.shade, ALIGN_CENTRE, .bold = true};
}

double widget_key_width(const Frame *frame, Action action)
{
    const Label label = keymap_label(frame->keymap, action);
    return label.text[0] ? max_real(text_draw_width(frame, key_style(), label.text) + 14, 26) : 0;
}

void widget_key(const Frame *frame, Vec2 left, Action action)
{
    const double width = widget_key_width(frame, action);
    if (width == 0)
        return;
    const double corner = frame->keymap && frame->keymap->pad != PAD_NONE ? 11 : 5;
    Bounds cap = {{left.x, left.y - 12}, {left.x + width, left.y + 14}};
    canvas_panel(frame->canvas, cap, corner, colour_mix(palette.muted, palette.shade, 0.3));
    cap.max.y -= 3;
    canvas_panel(frame->canvas, cap, corner, palette.ink);
    text_draw(frame, bounds_centre(cap), key_style(), keymap_label(frame->keymap, action).text);
}

Bounds widget_panel(const Frame *frame, Vec2 top, Vec2 size)
{
    const Bounds box = {{top.x - size.x / 2, top.y}, {top.x + size.x / 2, top.y + size.y}};
    canvas_panel(frame->canvas, box, 10, palette.panel);
    layout_declare(frame, box);
    return box;
}

Bounds widget_sheet(const Frame *frame, Vec2 top, Vec2 size)
{
    const Bounds box = widget_panel(frame, top, size);
    canvas_panel(frame->canvas, box, 10, palette.panel);
    return box;
}

void widget_reminder(const Frame *frame, Vec2 left, Action action, const char *word)
{
    widget_key(frame, left, action);
    text_draw(frame, (Vec2){left.x + widget_key_width(frame, action) + 6, left.y},
              (TextStyle){.size = 14, .colour = palette.muted}, word);
}

void widget_button_face(const Frame *frame, Bounds box, const char *text, bool pressed)
{
    canvas_panel(frame->canvas, box, 10,
                 colour_fade(colour_mix(palette.shade, pressed ? palette.accent : palette.muted,
                                        pressed ? 0.6 : 0.25),
                             0.85));
    text_draw(frame, bounds_centre(box), (TextStyle){14, palette.ink, .align = ALIGN_CENTRE}, text);
}

void widget_button(const Frame *frame, Bounds box, Action action, const char *text)
{
    touch_add_target(frame->touch, (TouchTarget){TARGET_BUTTON, box, action});
    layout_declare(frame, box);
    widget_button_face(frame, box, text, touch_presses(frame->touch, action));
}

void widget_fitted_text(const Frame *frame, Vec2 at, TextStyle style, double least_size,
                        const char *text)
{
    TextStyle whole = style;
    whole.max_width = 0;
    while (whole.size > least_size && text_draw_width(frame, whole, text) > style.max_width)
        whole.size--;
    style.size = whole.size;
    text_draw(frame, at, style, text);
}

void widget_choice(const Frame *frame, Bounds box, Action action, const char *text)
{
    if (frame->touch) {
        widget_button(frame, box, action, text);
        return;
    }
    layout_declare(frame, box);
    canvas_panel(frame->canvas, box, 10, palette.panel);
    const TextStyle style = {.size = 16, .colour = palette.ink};
    const double key = action == ACTION_NONE ? 0 : widget_key_width(frame, action) + 8;
    const Vec2 centre = bounds_centre(box);
    const Vec2 left = {centre.x - (key + text_draw_width(frame, style, text)) / 2, centre.y};
    widget_key(frame, left, action);
    text_draw(frame, (Vec2){left.x + key, left.y}, style, text);
}

void widget_toolbar(const Frame *frame, const Tool *tools)
{
    const TextStyle style = {.size = 14};
    double x = COMPACT_MARGIN;
    for (int i = 0; tools[i].action != ACTION_NONE && (frame->touch || i < 2); i++) {
        const Label name = touch_label(tools[i].action);
        const char *text = tools[i].text ? tools[i].text : name.text;
        const double key = frame->touch ? 0 : widget_key_width(frame, tools[i].action) + 6;
        const double width = max_real(key + text_draw_width(frame, style, text) + 16, 54);
        const Bounds box = {{x, COMPACT_MARGIN}, {x + width, COMPACT_MARGIN + BUTTON_HEIGHT}};
        if (frame->touch) {
            widget_button(frame, box, tools[i].action, text);
        } else {
            canvas_panel(frame->canvas, box, 10, palette.panel);
            layout_declare(frame, box);
            widget_reminder(frame, (Vec2){x + 8, bounds_centre(box).y}, tools[i].action, text);
        }
        x += width + 6;
    }
}

static void draw_touch_prompt(const Frame *frame, Vec2 top, Action action, const char *text)
{
    const bool closes = action == ACTION_LEAVE || action == ACTION_BOARDS;
    const Label label = closes ? (Label){"✕"} : touch_label(action);
    const double cap = text_draw_width(frame, key_style(), label.text) + 28;
    const TextStyle style = {15, palette.ink, .max_width = MIDDLE_WIDTH - cap - 28};
    const Bounds box =
        widget_panel(frame, top, (Vec2){cap + text_draw_width(frame, style, text) + 28, 44});
    const Bounds face = {vec_add(box.min, (Vec2){4, 4}), {box.min.x + 4 + cap, box.max.y - 4}};
    const Vec2 reach = {6, 6};
    touch_add_target(
        frame->touch,
        (TouchTarget){TARGET_BUTTON, {vec_sub(box.min, reach), vec_add(box.max, reach)}, action});
    canvas_panel(frame->canvas, face, 8,
                 touch_presses(frame->touch, action) ? palette.ink : palette.accent);
    text_draw(frame, bounds_centre(face), key_style(), label.text);
    text_draw(frame, (Vec2){face.max.x + 10, bounds_centre(box).y}, style, text);
}

void widget_prompt(const Frame *frame, Vec2 top, Action action, const char *text)
{
    if (frame->touch && action != ACTION_NONE) {
        draw_touch_prompt(frame, top, action, text);
        return;
    }
    const double indent = action == ACTION_NONE ? 0 : widget_key_width(frame, action) + 10;
    TextStyle style = {17, palette.ink, .max_width = 480};
    if (layout_is_compact(frame))
        style = (TextStyle){15, palette.ink, .max_width = MIDDLE_WIDTH - indent - 28};
    const Bounds box =
        widget_panel(frame, top, (Vec2){indent + text_draw_width(frame, style, text) + 28, 42});
    const Vec2 left = {box.min.x + 14, bounds_centre(box).y};
    widget_key(frame, left, action);
    text_draw(frame, (Vec2){left.x + indent, left.y}, style, text);
}

void widget_medal(const Frame *frame, Vec2 centre, double radius, Medal medal)
{
    if (medal == MEDAL_NONE)
        return;
    const Colour colours[] = {[MEDAL_BRONZE] = palette.bronze,
                              [MEDAL_SILVER] = palette.silver,
                              [MEDAL_GOLD] = palette.gold,
                              [MEDAL_ACE] = palette.good};
    canvas_circle(frame->canvas, centre, radius, colour_mix(colours[medal], palette.shade, 0.3));
    canvas_circle(frame->canvas, centre, radius * 0.84, colours[medal]);
    text_draw(frame, centre, (TextStyle){radius * 1.25, palette.shade, ALIGN_CENTRE, .bold = true},
              (const char[]){medal_name(medal)[0], '\0'});
}

void widget_count(const Frame *frame, Vec2 centre, double radius, const char *text, Colour colour,
                  double age)
{
    canvas_circle(frame->canvas, centre, radius, colour_fade(palette.panel, 1 - age * age));
    canvas_ring(frame->canvas, centre, radius * (1 + 0.37 * age), 5, colour_fade(colour, 1 - age));
    text_draw(
        frame, centre,
        (TextStyle){radius - 2, colour_fade(colour, 3 * (1 - age)), ALIGN_CENTRE, .bold = true},
        text);
}

void widget_countdown(const Frame *frame, double top, double left)
{
    /* It keeps above the names on the start line. */
    const double radius = layout_is_short(frame) ? 38 : 60;
    const Vec2 centre = {frame->size.x / 2, top + radius - 10};
    char number[16];
    text_format(number, sizeof number, "%.0f", ceil(left));
    if (left > 0)
        widget_count(frame, centre, radius, number, palette.accent, ceil(left) - left);
    else if (left > -0.7)
        widget_count(frame, centre, radius, "GO", palette.good, -left / 0.7);
}

Bounds widget_alert(const Frame *frame, Vec2 top, const char *heading, const char *detail)
{
    const TextStyle title = {15, palette.ink, ALIGN_CENTRE, .bold = true};
    const TextStyle body = {14, palette.ink, ALIGN_CENTRE, .max_width = MIDDLE_WIDTH - 36};
    const double half =
        18 + (detail[0] ? body.max_width : text_draw_width(frame, title, heading)) / 2;
    const double height = detail[0] ? 48 + text_paragraph_height(frame, body, detail) : 40;
    const Bounds box = {{top.x - half, top.y}, {top.x + half, top.y + height}};
    canvas_panel(frame->canvas, box, 10, colour_mix(palette.danger, palette.shade, 0.5));
    layout_declare(frame, box);
    text_draw(frame, (Vec2){top.x, top.y + 20}, title, heading);
    text_draw_paragraph(frame, (Vec2){top.x, top.y + 48}, body, detail);
    return box;
}

static TextStyle meaning_style(void)
{
    return (TextStyle){15, palette.ink, .align = ALIGN_CENTRE};
}

static double keys_width(const Frame *frame, const ControlHelp *help)
{
    const double second = widget_key_width(frame, help->actions[1]);
    return widget_key_width(frame, help->actions[0]) + (second > 0 ? KEY_GAP + second : 0);
}

static double column_width(const Frame *frame, const ControlHelp *help)
{
    return max_real(keys_width(frame, help),
                    text_draw_width(frame, meaning_style(), help->meaning)) +
           20;
}

/* The width of as many columns as fit in the window. `end` is set to the first that does not. */
static double fit_columns(const Frame *frame, const ControlHelp *help, const ControlHelp **end)
{
    double width = 0;
    for (; help->meaning && width + column_width(frame, help) < frame->size.x - 20; help++)
        width += column_width(frame, help);
    *end = help;
    return width;
}

Bounds widget_controls(const Frame *frame, Bounds foot, const ControlHelp *help)
{
    if (frame->touch)
        return foot;
    const ControlHelp *end;
    const double half = fit_columns(frame, help, &end) / 2 + 6;
    const double middle = bounds_centre(foot).x;
    Bounds box = {{middle - half, foot.max.y - CONTROLS_HEIGHT}, {middle + half, foot.max.y}};
    const Bounds left = {{COMPACT_MARGIN, box.min.y}, {COMPACT_MARGIN + 2 * half, box.max.y}};
    if (!layout_is_free(frame, box) && layout_is_free(frame, left))
        box = left;
    layout_slide(frame, &box, -1, frame->size.y / 3);
    widget_controls_at(frame, (Vec2){bounds_centre(box).x, box.min.y}, help);
    foot.max.y = box.min.y - 8;
    return foot;
}

void widget_controls_at(const Frame *frame, Vec2 top, const ControlHelp *help)
{
    const ControlHelp *end;
    const double width = fit_columns(frame, help, &end);
    widget_panel(frame, top, (Vec2){width + 12, CONTROLS_HEIGHT});

    double x = top.x - width / 2;
    for (const ControlHelp *item = help; item < end; item++) {
        const double middle = x + column_width(frame, item) / 2;
        const Vec2 left = {middle - keys_width(frame, item) / 2, top.y + 23};
        widget_key(frame, left, item->actions[0]);
        widget_key(frame,
                   (Vec2){left.x + widget_key_width(frame, item->actions[0]) + KEY_GAP, left.y},
                   item->actions[1]);
        text_draw(frame, (Vec2){middle, top.y + 53}, meaning_style(), item->meaning);
        x += column_width(frame, item);
    }
}

void widget_notice(const Frame *frame, Colour colour, const char *heading, const char *detail,
                   const char *leave)
{
    backdrop_draw(frame, (Vec2){0, 10});
    const Vec2 top = {frame->size.x / 2, max_real(frame->size.y / 2 - 130, 130)};
    text_draw(frame, (Vec2){top.x, top.y - 90},
              (TextStyle){76, palette.ink, ALIGN_CENTRE, .bold = true, .shadow = true}, "HAWSER");
    const TextStyle body = {18, palette.ink, ALIGN_CENTRE,
                            .max_width = layout_fit_width(frame, 700) - 60};
    const double height = 90 + text_paragraph_height(frame, body, detail);
    widget_panel(frame, top, (Vec2){body.max_width + 60, height});
    text_draw(frame, (Vec2){top.x, top.y + 38}, (TextStyle){26, colour, ALIGN_CENTRE, .bold = true},
              heading);
    text_draw_paragraph(frame, (Vec2){top.x, top.y + 80}, body, detail);
    widget_prompt(frame, (Vec2){top.x, top.y + height + MARGIN}, ACTION_LEAVE, leave);
}
