#include "client/app/hud/chat/chat.h"

#include "client/app/ui/menu_navigation.h"
#include "client/app/ui/widgets.h"
#include "shared/base/memory.h"

#include <string.h>

enum { WIDTH = 440, OPEN_CEILING = 270, CLOSED_HEIGHT = 110, SECONDS_SHOWN = 12 };
enum { LINE_HEIGHT = 26, COMPACT_CLOSED_HEIGHT = 28, BUTTON_WIDTH = 64, BESIDE_BUTTONS = 210 };
enum { SIDESTEP = 80 }; /* the furthest that the lines move aside for the player's racer or box */
enum { NARROW_WIDTH = 210, REFUGE_STEPS = 8 };

void chat_hear(Chat *chat, const ChatLine *line, double now)
{
    memmove(chat->lines + 1, chat->lines, sizeof chat->lines - sizeof *chat->lines);
    memmove(chat->heard_at + 1, chat->heard_at, sizeof chat->heard_at - sizeof *chat->heard_at);
    chat->lines[0] = *line;
    chat->heard_at[0] = now;
    chat->count = SDL_min(chat->count + 1, CHAT_HISTORY);
    chat->scrolled += chat->scrolled > 0 && chat->scrolled < chat->count - 1;
}

void chat_open(Chat *chat, bool touch)
{
    chat->open = true;
    chat->opener_held = !touch;
    chat->draft = (TextField){CHAT_SIZE,
                              .hint = touch ? "Say something, or /help"
                                            : "Enter sends · Page Up scrolls · Esc closes · /help"};
}

static MenuAction action_of(const SDL_Event *event)
{
    const TouchEvent *touched = touch_event_of(event);
    if (!touched)
        return menu_navigation_event(&(MenuNavigation){0}, event);
    if (touched->begun == ACTION_CHAT)
        return MENU_ACTION_ACCEPT;
    return touched->begun == ACTION_LEAVE ? MENU_ACTION_BACK : MENU_ACTION_NONE;
}

const char *chat_event(Chat *chat, const SDL_Event *event)
{
    if (event->type == SDL_KEYUP || (event->type == SDL_KEYDOWN && !event->key.repeat))
        chat->opener_held = false;
    if (chat->opener_held || text_field_event(&chat->draft, event))
        return NULL;
    const MenuAction action = action_of(event);
    int scroll = 4 * ((action == MENU_ACTION_PAGE_UP) - (action == MENU_ACTION_PAGE_DOWN));
    if (event->type == SDL_MOUSEWHEEL)
        scroll = event->wheel.y;
    const Gesture gesture = touch_gesture_of(event);
    if (gesture.kind == GESTURE_PRESS)
        chat->scrolled_at_touch = chat->scrolled;
    else if (gesture.kind == GESTURE_DRAG)
        scroll = chat->scrolled_at_touch - chat->scrolled +
                 (int)((gesture.at.y - gesture.start.y) / LINE_HEIGHT);
    chat->open = action != MENU_ACTION_ACCEPT && action != MENU_ACTION_BACK;
    chat->scrolled = chat->open ? SDL_max(SDL_min(chat->scrolled + scroll, chat->count - 1), 0) : 0;
    if (action == MENU_ACTION_UP && !chat->draft.text[0])
        text_field_set(&chat->draft, chat->sent);
    if (action != MENU_ACTION_ACCEPT || !text_field_trim(&chat->draft)[0])
        return NULL;
    text_copy(chat->sent, sizeof chat->sent, chat->draft.text);
    return chat->sent;
}

typedef struct {
    char text[NAME_SIZE + CHAT_SIZE + 32];
    TextStyle style;
    bool official;
    Bounds box;
} PlacedLine;

/* Puts a line in the bottom left corner of `space`, wrapped to its width. */
static PlacedLine place_line(const Frame *frame, const ChatLine *line, Bounds space)
{
    const bool official = line->sender == SENDER_SERVER || line->sender == SENDER_WELCOME;
    PlacedLine placed = {.style = {15, official ? palette.accent : palette.ink, .bold = official,
                                   .max_width = space.max.x - space.min.x - 24},
                         .official = official,
                         .box = space};
    /* The server's sentences run from left to right, even if they start with a name. */
    text_format(placed.text, sizeof placed.text, "%s%s%s%s", isolated(line->name).text,
                line->sender == SENDER_SPECTATOR ? " (watching)" : "", official ? "" : ": ",
                line->sender == SENDER_SERVER ? line->text : isolated(line->text).text);
    placed.box.min.y = space.max.y - text_paragraph_height(frame, placed.style, placed.text) - 4;
    /* A short line leaves the hint beside it uncovered. */
    placed.box.max.x =
        min_real(space.min.x + text_draw_width(frame, placed.style, placed.text) + 24, space.max.x);
    return placed;
}

/* Server messages get a bar beside them, which a player cannot fake. */
static void draw_line(const Frame *frame, const PlacedLine *line, double opacity)
{
    const Bounds box = line->box;
    TextStyle style = line->style;
    style.colour = colour_fade(style.colour, opacity);
    canvas_box(frame->canvas, box, colour_fade(palette.panel, opacity));
    if (line->official)
        canvas_box(frame->canvas, (Bounds){box.min, {box.min.x + 4, box.max.y}}, style.colour);
    text_draw_paragraph(frame, vec_add(box.min, (Vec2){12, 13}), style, line->text);
}

/* Draws the draft at the bottom of `space`, and returns the y above it. */
static double draw_draft(const Chat *chat, const Frame *frame, Bounds space)
{
    Bounds box = {{space.min.x, space.max.y - (frame->touch ? BUTTON_HEIGHT : 34)}, space.max};
    static const Tool tools[] = {{ACTION_LEAVE, "Close"}, {ACTION_CHAT, "Send"}};
    for (size_t i = 0; frame->touch && i < COUNT_OF(tools); i++) {
        widget_button(frame, (Bounds){{box.max.x - BUTTON_WIDTH, box.min.y}, box.max},
                      tools[i].action, tools[i].text);
        box.max.x -= BUTTON_WIDTH + 6;
    }
    layout_declare(frame, box);
    text_field_draw(&chat->draft, frame, box, true);
    return box.min.y - 6;
}

static Bounds space_for(const Chat *chat, const Frame *frame, Vec2 inset, Bounds foot)
{
    const Vec2 size = frame->size;
    if (!layout_is_compact(frame)) {
        const Vec2 corner = {MARGIN + inset.x, size.y - MARGIN - inset.y};
        return (Bounds){{corner.x, chat->open ? OPEN_CEILING : corner.y - CLOSED_HEIGHT},
                        {corner.x + WIDTH, corner.y}};
    }
    if (chat->open) {
        /* An on-screen keyboard covers the lower half. */
        const double half = layout_fit_width(frame, 640) / 2;
        const double bottom = frame->touch ? size.y * 0.48 : size.y - COMPACT_MARGIN;
        return (Bounds){{size.x / 2 - half, 2 * LINE_HEIGHT}, {size.x / 2 + half, bottom}};
    }
    const double half = min_real(foot.max.x - foot.min.x, WIDTH) / 2;
    const double middle = bounds_centre(foot).x;
    const double top = foot.max.y - COMPACT_CLOSED_HEIGHT;
    const Bounds centred = {{middle - half, top}, {middle + half, foot.max.y}};
    const Bounds left = {{foot.min.x, top}, {foot.min.x + 2 * half, foot.max.y}};
    return !layout_is_free(frame, centred) && layout_is_free(frame, left) ? left : centred;
}

static Bounds beside(const Frame *frame, Bounds space, Bounds focus)
{
    const Bounds reach = {{space.min.x, space.max.y - 3 * LINE_HEIGHT}, space.max};
    const Vec2 step = {focus.max.x + 4 - space.min.x, 0};
    const Bounds moved = {vec_add(space.min, step), vec_add(space.max, step)};
    const bool helps = layout_overlap(reach, focus) && step.x <= SIDESTEP;
    return helps && layout_is_free(frame, moved) ? moved : space;
}

static bool is_clear(const Frame *frame, Bounds box, Bounds focus)
{
    return layout_is_free(frame, box) && !layout_overlap(box, focus);
}

/* A clear space for `line`, as near to the window's top or bottom as there is one, since the play
 * is in the middle. */
static bool find_refuge(const Frame *frame, const ChatLine *line, Bounds focus, Bounds *refuge)
{
    const Vec2 size = frame->size;
    const double widths[] = {layout_fit_width(frame, WIDTH), NARROW_WIDTH};
    double heights[COUNT_OF(widths)];
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        heights[i] = -place_line(frame, line, (Bounds){.max.x = widths[i]}).box.min.y;
    for (int inset = COMPACT_MARGIN; inset < size.y / 2; inset += COMPACT_MARGIN) {
        for (size_t i = 0; i < COUNT_OF(widths); i++) {
            const double spare = size.x - widths[i] - 2 * COMPACT_MARGIN;
            const double tops[] = {size.y - inset - heights[i], inset};
            for (size_t edge = 0; edge < COUNT_OF(tops); edge++) {
                for (int step = 0; step <= REFUGE_STEPS; step++) {
                    const Vec2 corner = {COMPACT_MARGIN + spare * step / REFUGE_STEPS, tops[edge]};
                    *refuge = (Bounds){corner, vec_add(corner, (Vec2){widths[i], heights[i]})};
                    if (is_clear(frame, *refuge, focus))
                        return true;
                }
            }
        }
    }
    *refuge = (Bounds){0};
    return false;
}

static double seconds_left(const Chat *chat, int index, double now)
{
    return chat->open ? 1 : chat->heard_at[index] + SECONDS_SHOWN - now;
}

/* The lines stay where they have gone for as long as they can, so that they can be read. */
static Bounds clear_of(Chat *chat, const Frame *frame, Bounds space, Bounds focus)
{
    const ChatLine *newest = &chat->lines[0];
    if (chat->count == 0 || seconds_left(chat, 0, frame->now) <= 0) {
        chat->refuge = (Bounds){0};
        return space;
    }
    if (chat->refuge.max.x > 0 &&
        is_clear(frame, place_line(frame, newest, chat->refuge).box, focus))
        return chat->refuge;
    chat->refuge = (Bounds){0};
    if (is_clear(frame, place_line(frame, newest, space).box, focus))
        return space;
    return find_refuge(frame, newest, focus, &chat->refuge) ? chat->refuge : space;
}

/* Upwards from the newest, until a panel is in the way. */
static void draw_lines(const Chat *chat, const Frame *frame, Bounds space, ChatFocus focus)
{
    for (int i = chat->scrolled; i < chat->count && space.max.y > space.min.y; i++) {
        const double seconds = seconds_left(chat, i, frame->now);
        if (seconds <= 0)
            return;
        const PlacedLine line = place_line(frame, &chat->lines[i], space);
        const bool covers = !chat->open && layout_overlap(line.box, focus.area);
        if ((covers && focus.lingers && i > 0) || !layout_claim(frame, line.box))
            return;
        draw_line(frame, &line, min_real(seconds, 1) * (covers ? 0.3 : 1));
        space.max.y = line.box.min.y;
    }
}

void chat_draw(Chat *chat, const Frame *frame, Vec2 inset, Bounds foot, ChatFocus focus)
{
    Bounds space = space_for(chat, frame, inset, foot);
    /* It stands on whatever panels are in its corner. */
    Bounds lowest = {{space.min.x, space.max.y - (chat->open ? 3 : 1) * LINE_HEIGHT}, space.max};
    if (layout_slide(frame, &lowest, -1, frame->size.y / 2)) {
        space.min.y -= space.max.y - lowest.max.y;
        space.max.y = lowest.max.y;
    } else if (!chat->open) {
        /* A sheet that fills a low window leaves only the strip beside the buttons. */
        space = (Bounds){{BESIDE_BUTTONS, BUTTON_HEIGHT - COMPACT_CLOSED_HEIGHT},
                         {frame->size.x - COMPACT_MARGIN, COMPACT_MARGIN + BUTTON_HEIGHT}};
    }
    if (chat->open)
        space.max.y = draw_draft(chat, frame, space);
    else if (focus.lingers)
        space = clear_of(chat, frame, beside(frame, space, focus.area), focus.area);
    else
        space = beside(frame, space, focus.area);
    draw_lines(chat, frame, space, focus);
}
