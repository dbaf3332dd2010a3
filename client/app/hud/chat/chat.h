/* The chat overlay: the room's recent messages, and the line being typed. */
#pragma once

#include "client/app/ui/text_field.h"
#include "client/net/session.h"

enum { CHAT_HISTORY = 100 };

/* All zero is closed and empty. */
typedef struct {
    ChatLine lines[CHAT_HISTORY]; /* the newest first */
    double heard_at[CHAT_HISTORY];
    int count, scrolled;
    int scrolled_at_touch;
    bool open;
    bool opener_held; /* ignore repeats of the key that opened the chat */
    TextField draft;
    char sent[CHAT_SIZE];
} Chat;

void chat_hear(Chat *chat, const ChatLine *line, double now);
/* `touch` says that a finger opened it, and not a key. */
void chat_open(Chat *chat, bool touch);
/* Call it while the chat is open. Returns a line to send, or NULL. */
const char *chat_event(Chat *chat, const SDL_Event *event);
/* `inset` moves it right and up from the bottom left corner. The compact layout uses `foot`.
 * While it is closed, its lines step aside for `focus`, or are faint over it. */
void chat_draw(const Chat *chat, const Frame *frame, Vec2 inset, Bounds foot, Bounds focus);
