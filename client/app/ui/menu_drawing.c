#include "client/app/audio/audio_device.h"
#include "client/app/gfx/text_draw.h"
#include "client/app/input/keymap.h"
#include "client/app/render/course_picture.h"
#include "client/app/render/places/backdrop.h"
#include "client/app/render/places/materials.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/course_card.h"
#include "client/app/ui/menu.h"
#include "client/app/ui/widgets.h"

enum { WIDTH = 720, CARDS_WIDTH = 1120, TITLE_WIDTH = 520, PADDING = 16, EDGE = 28, INDENT = 34 };
enum { HEADING_HEIGHT = 56, NAME_HEIGHT = 130, FOOT_HEIGHT = 34 };
enum { COMPACT_PADDING = 8, COMPACT_INDENT = 12, BACK_WIDTH = 76, NAME_WIDTH = 300 };
enum { UNITS_A_METRE = 36 };

static const double gravity = 30;
static const double girder_depth = 1.1;

static Colour slider_track(void)
{
    return colour_mix(palette.shade, palette.muted, 0.3);
}

/* `way` is 1 to point right, or -1. */
static void draw_arrow(const Frame *frame, Vec2 at, double way, Colour colour)
{
    const Vec2 points[] = {
        {at.x - 4 * way, at.y - 7}, {at.x + 6 * way, at.y}, {at.x - 4 * way, at.y + 7}};
    canvas_polygon(frame->canvas, points, 3, colour);
}

static void draw_toggle(const Frame *frame, Bounds box, bool on)
{
    const Vec2 right = {box.max.x, bounds_centre(box).y};
    canvas_panel(frame->canvas, (Bounds){{right.x - 48, right.y - 12}, {right.x, right.y + 12}}, 12,
                 on ? palette.good : slider_track());
    canvas_circle(frame->canvas, (Vec2){right.x - (on ? 12 : 36), right.y}, 9, palette.ink);
    text_draw(frame, (Vec2){right.x - 58, right.y},
              (TextStyle){16, palette.ink, .align = ALIGN_RIGHT}, on ? "On" : "Off");
}

static void draw_slider(const Frame *frame, Bounds box, double level)
{
    const Vec2 left = {box.min.x, bounds_centre(box).y};
    const Vec2 knob = {left.x + level * (box.max.x - left.x), left.y};
    canvas_line(frame->canvas, left, (Vec2){box.max.x, left.y}, 6, slider_track());
    canvas_line(frame->canvas, left, knob, 6, palette.accent);
    canvas_circle(frame->canvas, knob, 10, palette.ink);
}

static void draw_choice(const Frame *frame, Bounds box, const char *option)
{
    const Vec2 centre = bounds_centre(box);
    draw_arrow(frame, (Vec2){box.min.x + 8, centre.y}, -1, palette.muted);
    draw_arrow(frame, (Vec2){box.max.x - 8, centre.y}, 1, palette.muted);
    text_draw(frame, centre,
              (TextStyle){18, palette.ink, ALIGN_CENTRE, .max_width = box.max.x - box.min.x - 44},
              option);
}

static double draw_detail(const Frame *frame, const Row *row, Bounds box, bool focused)
{
    Vec2 right = {box.max.x, bounds_centre(box).y};
    widget_medal(frame, (Vec2){right.x - 11, right.y}, 11, row->medal);
    if (row->medal != MEDAL_NONE)
        right.x -= 30;
    const TextStyle style = {15, focused ? palette.ink : palette.muted, ALIGN_RIGHT,
                             .max_width = right.x - box.min.x};
    return right.x - text_draw(frame, right, style, row->detail);
}

/* Returns the x at which the value starts. */
static double draw_value(const Frame *frame, const Row *row, Bounds box, bool focused)
{
    if (row->field)
        text_field_draw(row->field, frame, box, focused);
    else if (row->toggle)
        draw_toggle(frame, box, *row->toggle);
    else if (row->slider)
        draw_slider(frame, box, *row->slider);
    else if (row->choice)
        draw_choice(frame, box, row->options[*row->choice]);
    else
        return draw_detail(frame, row, box, focused);
    return row->toggle ? box.max.x - 90 : box.min.x;
}

static bool has_value(const Row *row)
{
    return row->field || row->toggle || row->slider || row->choice;
}

/* A narrow row has no room for a detail beside its label. */
static void draw_stacked(const Frame *frame, const Row *row, Vec2 left, double right, bool focused)
{
    widget_medal(frame, (Vec2){right - 11, left.y}, 11, row->medal);
    const double width = right - left.x - (row->medal == MEDAL_NONE ? 0 : 30);
    text_draw(frame, (Vec2){left.x, left.y - 10},
              (TextStyle){row->id ? 18 : 14, row->id ? palette.ink : palette.accent,
                          .bold = focused || !row->id, .max_width = width},
              row->label);
    text_draw(frame, (Vec2){left.x, left.y + 12},
              (TextStyle){14, focused ? palette.ink : palette.muted, .max_width = width},
              row->detail);
}

static void draw_row(const Menu *menu, const Frame *frame, int index)
{
    const Row *row = &menu->rows[index];
    const Bounds box = menu_row_bounds(menu, index);
    const Vec2 left = {box.min.x + (menu->compact ? COMPACT_INDENT : INDENT), bounds_centre(box).y};
    const bool focused = row->id && index == menu->focus;
    if (row->course) {
        course_card_draw(frame, row, box, menu->list, focused);
        return;
    }
    if (focused)
        canvas_panel(frame->canvas, box, 8, colour_fade(palette.accent, 0.2));
    if (focused && !menu->compact)
        draw_arrow(frame, (Vec2){box.min.x + 16, left.y}, 1, palette.accent);
    if (box.max.x - box.min.x < TITLE_WIDTH && row->detail[0] && !has_value(row)) {
        draw_stacked(frame, row, left, box.max.x - COMPACT_INDENT, focused);
        return;
    }
    const double end = draw_value(frame, row, menu_value_bounds(menu, index), focused) - 10;
    const double size = menu->compact ? 18 : 20;
    const TextStyle style = {row->id ? size : 14, row->id ? palette.ink : palette.accent,
                             .bold = focused || !row->id, .max_width = end - left.x};
    const double width = text_draw(frame, left, style, row->label);
    if (!row->id)
        canvas_line(frame->canvas, (Vec2){left.x + (width > 0 ? width + 10 : 0), left.y},
                    (Vec2){end, left.y}, 1, colour_fade(palette.muted, 0.4));
}

static void draw_scroll_bar(const Menu *menu, const Frame *frame)
{
    const Bounds list = menu->list;
    const double each = (list.max.y - list.min.y) / menu->lines;
    const double top = list.min.y + each * menu->first;
    const double left = list.max.x + (menu->compact ? 1 : 5);
    canvas_panel(frame->canvas, (Bounds){{left, top}, {left + 5, top + each * menu->shown}}, 2,
                 palette.muted);
}

/* Each step of a slider clicks, so that the volume can be set by ear. */
static void play_selection_sound(const Menu *menu, const Frame *frame)
{
    const Row *row = &menu->rows[menu->focus];
    const int value = row->slider   ? (int)lround(*row->slider * 20)
                      : row->choice ? *row->choice
                                    : row->toggle && *row->toggle;
    const uint64_t place = hash_mix((uint64_t)menu->focus_id, (uint64_t)menu->focus_item);
    audio_device_track_menu(frame->audio, hash_mix(place, (uint64_t)value));
}

static bool has_cards(const Menu *menu)
{
    for (int i = 0; i < menu->count; i++)
        if (menu->rows[i].course)
            return true;
    return false;
}

static void draw_keys(const Menu *menu, const Frame *frame, Vec2 at)
{
    const GamepadStyle pad = frame->keymap ? frame->keymap->pad : PAD_NONE;
    char text[96];
    text_format(text, sizeof text, "%s↑ ↓  move      %s  choose", has_cards(menu) ? "← → " : "",
                pad ? gamepad_button_name(pad, SDL_CONTROLLER_BUTTON_A) : "Enter");
    if (menu->title) {
        text_append(text, sizeof text, "      ",
                    pad ? gamepad_button_name(pad, SDL_CONTROLLER_BUTTON_B) : "Esc");
        text_append(text, sizeof text, "  ", "back");
    }
    text_draw_tag(frame, at, (TextStyle){14, palette.ink, .bold = false}, palette.panel, text);
}

/* The sizes of a menu's parts, in one layout. */
typedef struct {
    double padding, indent, edge, heading, foot;
    double name_above, name_beside; /* the room for the game's name */
    double title_size, message_size, name_size;
} Metrics;

static Metrics metrics_for(const Menu *menu, const Frame *frame)
{
    Metrics metrics = {PADDING, INDENT, EDGE, HEADING_HEIGHT, FOOT_HEIGHT, NAME_HEIGHT, 0,
                       28,      17,     92};
    if (menu->compact)
        metrics = (Metrics){
            COMPACT_PADDING, COMPACT_INDENT, 4, BUTTON_HEIGHT + 4, 0, NAME_HEIGHT, 0, 24, 15, 60};
    if (menu->title) {
        metrics.name_above = 0;
        return metrics;
    }
    metrics.heading = 0;
    if (layout_is_short(frame) && frame->size.x > frame->size.y) {
        metrics.name_above = 0;
        metrics.name_beside = NAME_WIDTH;
        metrics.name_size = 52;
    }
    return metrics;
}

static void draw_heading(Menu *menu, const Frame *frame, const Metrics *metrics, Bounds panel)
{
    const double left = menu->list.min.x + metrics->indent;
    const double top = panel.min.y + metrics->padding;
    if (!menu->title) {
        const Vec2 above = {bounds_centre(panel).x, panel.min.y - 72};
        const Vec2 beside = {panel.min.x - NAME_WIDTH / 2.0, frame->size.y / 2};
        text_draw(frame, metrics->name_beside > 0 ? beside : above,
                  (TextStyle){metrics->name_size, palette.ink, ALIGN_CENTRE, .bold = true,
                              .shadow = true},
                  "HAWSER");
        return;
    }
    double right = menu->list.max.x;
    if (menu->compact) {
        menu->back = (Bounds){{right - BACK_WIDTH, top}, {right, top + BUTTON_HEIGHT}};
        widget_button_face(frame, menu->back, "Back", false);
        right -= BACK_WIDTH;
    }
    text_draw(frame, (Vec2){left, top + 26},
              (TextStyle){metrics->title_size, palette.ink, .bold = true,
                          .max_width = right - metrics->indent - left},
              menu->title);
}

void menu_draw(Menu *menu, const Frame *frame)
{
    play_selection_sound(menu, frame);
    course_pictures_update();
    menu->compact = layout_is_compact(frame);
    const Metrics metrics = metrics_for(menu, frame);
    const double room = frame->size.x - metrics.name_beside - 2 * (metrics.edge + metrics.padding);
    const double wanted = has_cards(menu) ? CARDS_WIDTH : WIDTH;
    const double half = min_real(menu->title ? wanted : TITLE_WIDTH, room) / 2;
    menu_arrange(menu, 2 * half);
    const double middle = (frame->size.x + metrics.name_beside) / 2;
    const TextStyle body = {metrics.message_size,
                            menu->alarming ? colour_mix(palette.danger, palette.ink, 0.5)
                                           : palette.ink,
                            .max_width = 2 * (half - metrics.indent)};
    const double message_height = text_paragraph_height(frame, body, menu->message);
    const double words =
        metrics.padding + metrics.heading + (message_height > 0 ? message_height + 14 : 0);
    const double head = words + min_real(menu->banner.height, frame->size.y / 3);
    const double trim = metrics.name_above + head + metrics.padding + metrics.foot;
    const double rows =
        min_real(menu->lines * menu_row_height(menu) + 1, frame->size.y - 2 * metrics.edge - trim);
    const double top = (frame->size.y - trim - rows) / 2 + metrics.name_above;
    menu_place(menu, (Bounds){{middle - half, top + head}, {middle + half, top + head + rows}},
               canvas_layout_scale(frame->canvas));

    const Bounds panel = {{middle - half - metrics.padding, top},
                          vec_add(menu->list.max, (Vec2){metrics.padding, metrics.padding})};
    canvas_panel(frame->canvas, panel, 14, colour_fade(palette.shade, 0.55));
    canvas_panel(frame->canvas, panel, 14, palette.panel);
    draw_heading(menu, frame, &metrics, panel);
    const double left = middle - half + metrics.indent;
    text_draw_paragraph(frame, (Vec2){left, top + words - message_height}, body, menu->message);
    if (menu->banner.draw)
        menu->banner.draw(menu->banner.context, frame,
                          (Bounds){{left, top + words}, {left + body.max_width, top + head}});
    for (int i = 0; i < menu->count; i++) {
        const Bounds box = menu_row_bounds(menu, i);
        if (box.max.y > menu->list.min.y + 1 && box.min.y < menu->list.max.y - 1)
            draw_row(menu, frame, i);
    }
    if (menu->shown < menu->lines)
        draw_scroll_bar(menu, frame);
    if (!menu->compact)
        draw_keys(menu, frame, (Vec2){middle, panel.max.y + 22});
}

/* A pendulum that strays `reach` to either side. */
static void draw_swinging_racer(const Frame *frame, Vec2 anchor, double length, double reach,
                                Colour colour)
{
    const double rate = sqrt(gravity / length);
    const double phase = frame->reduced_motion ? 0.7 : frame->now * rate;
    const double widest = asin(min_real(reach / length, 0.6));
    const double angle = widest * sin(phase);
    const Vec2 up = {-sin(angle), cos(angle)};
    const Vec2 vel = vec_scale(vec_left(up), -length * widest * rate * cos(phase));
    const Vec2 pos = vec_along(anchor, up, -length);
    canvas_line(frame->canvas, anchor, pos, 0.09, palette.rope);
    canvas_circle(frame->canvas, anchor, 0.28, palette.accent);
    canvas_circle(frame->canvas, anchor, 0.14, palette.shade);
    racer_draw(frame,
               &(Figure){{.pos = pos, .anchor = anchor, .attached = true, .facing_left = vel.x < 0},
                         vel,
                         up,
                         colour,
                         .opacity = 1});
}

/* A girder along the top, and a racer swinging at each side, clear of the middle `clear_width`
 * layout units. Leaves the canvas in the layout space. */
static void draw_title_animation(const Frame *frame, double clear_width)
{
    Canvas *canvas = frame->canvas;
    canvas->space = (Transform){.scale = UNITS_A_METRE * canvas_layout_scale(canvas), .y_up = true};
    const double width = frame->size.x / UNITS_A_METRE;
    const double side = (frame->size.x - clear_width) / UNITS_A_METRE / 2;
    const double reach = side / 2 - 1;
    const double underside = -1 - girder_depth / 2;
    materials_draw_girder(frame, (Vec2){-1, -1}, (Vec2){width + 1, -1}, girder_depth);
    draw_swinging_racer(frame, (Vec2){side / 2, underside}, 8.5, reach, palette.accent);
    draw_swinging_racer(frame, (Vec2){width - side / 2, underside}, 5.5, reach, palette_member(0));
    canvas_use_layout(canvas);
}

void menu_draw_screen(Menu *menu, const Frame *frame)
{
    const CatalogueEntry *course = menu->rows[menu->focus].course;
    Frame placed = *frame;
    placed.look = course ? &catalogue_course(course)->look : NULL;
    backdrop_draw(&placed, (Vec2){60 * sin(frame->now / 30), 10});
    if (!menu->title && !layout_is_narrow(frame) && !layout_is_short(frame))
        draw_title_animation(frame, TITLE_WIDTH + 2 * PADDING);
    menu_draw(menu, frame);
}
