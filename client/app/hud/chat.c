#include "client/app/hud/chat.h"

#include "client/app/ui/menu_navigation.h"
#include "client/app/ui/widgets.h"

#include <string.h>

enum { WIDTH = 440, OPEN_CEILING = 270, CLOSED_HEIGHT = 110, SECONDS_SHOWN = 12 };

void chat_hear(Chat *chat, const ChatLine *line, double now)
{
    memmove(chat->lines + 1, chat->lines, sizeof chat->lines - sizeof *chat->lines);
    memmove(chat->heard_at + 1, chat->heard_at, sizeof chat->heard_at - sizeof *chat->heard_at);
    chat->lines[0] = *line;
    chat->heard_at[0] = now;
    chat->count = SDL_min(chat->count + 1, CHAT_HISTORY);
    chat->scrolled += chat->scrolled > 0 && chat->scrolled < chat->count - 1;
}

void chat_open(Chat *chat)
{
    chat->open = chat->opener_held = true;
    chat->draft = (TextField){CHAT_SIZE, .hint = "Enter sends · Page Up scrolls · Esc closes"};
}

const char *chat_event(Chat *chat, const SDL_Event *event)
{
    if (event->type == SDL_KEYUP || (event->type == SDL_KEYDOWN && !event->key.repeat))
        chat->opener_held = false;
    if (chat->opener_held || text_field_event(&chat->draft, event))
        return NULL;
    const MenuAction action = menu_navigation_event(&(MenuNavigation){0}, event);
    int scroll = 4 * ((action == MENU_ACTION_PAGE_UP) - (action == MENU_ACTION_PAGE_DOWN));
    if (event->type == SDL_MOUSEWHEEL)
        scroll = event->wheel.y;
    chat->open = action != MENU_ACTION_ACCEPT && action != MENU_ACTION_BACK;
    chat->scrolled = chat->open ? SDL_max(SDL_min(chat->scrolled + scroll, chat->count - 1), 0) : 0;
    if (action == MENU_ACTION_UP && !chat->draft.text[0])
        text_field_set(&chat->draft, chat->sent);
    if (action != MENU_ACTION_ACCEPT || !text_field_trim(&chat->draft)[0])
        return NULL;
    text_copy(chat->sent, sizeof chat->sent, chat->draft.text);
    return chat->sent;
}

/* Server messages get a bar beside them, which a player cannot fake. Returns the line's top. */
static double draw_line(const Frame *frame, const ChatLine *line, double left, double foot,
                        double opacity)
{
    const bool official = line->sender == SENDER_SERVER || line->sender == SENDER_WELCOME;
    char text[NAME_SIZE + CHAT_SIZE + 16];
    text_format(text, sizeof text, "%s%s%s%s", line->name,
                line->sender == SENDER_SPECTATOR ? " (watching)" : "", official ? "" : ": ",
                line->text);
    const TextStyle style = {15, colour_fade(official ? palette.accent : palette.ink, opacity),
                             .bold = official, .max_width = WIDTH - 24};
    const double top = foot - text_paragraph_height(frame, style, text) - 4;
    canvas_box(frame->canvas, (Bounds){{left, top}, {left + WIDTH, foot}},
               colour_fade(palette.panel, opacity));
    if (official)
        canvas_box(frame->canvas, (Bounds){{left, top}, {left + 4, foot}}, style.colour);
    text_draw_paragraph(frame, (Vec2){left + 12, top + 13}, style, text);
    return top;
}

void chat_draw(const Chat *chat, const Frame *frame, Vec2 inset)
{
    const double left = MARGIN + inset.x;
    double foot = frame->size.y - MARGIN - inset.y;
    const double ceiling = chat->open ? OPEN_CEILING : foot - CLOSED_HEIGHT;
    if (chat->open) {
        text_field_draw(&chat->draft, frame, (Bounds){{left, foot - 34}, {left + WIDTH, foot}},
                        true);
        foot -= 40;
    }
    for (int i = chat->scrolled; i < chat->count && foot > ceiling; i++) {
        const double seconds = chat->open ? 1 : chat->heard_at[i] + SECONDS_SHOWN - frame->now;
        if (seconds > 0)
            foot = draw_line(frame, &chat->lines[i], left, foot, min_real(seconds, 1));
    }
}
