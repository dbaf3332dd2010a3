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
    Bounds refuge; /* where the newest line has gone to clear the focus; all zero if it has not */
} Chat;

void chat_hear(Chat *chat, const ChatLine *line, double now);
/* `touch` says that a finger opened it, and not a key. */
void chat_open(Chat *chat, bool touch);
/* Call it while the chat is open. Returns a line to send, or NULL. */
const char *chat_event(Chat *chat, const SDL_Event *event);

/* What the player is looking at, which a closed chat's lines step aside for. */
typedef struct {
    Bounds area;
    /* It stays for long, so the lines go elsewhere in the window. Otherwise they are faint over it,
     * as they also are when there is nowhere to go. */
    bool lingers;
} ChatFocus;

/* `inset` moves it right and up from the bottom left corner. The compact layout uses `foot`. */
void chat_draw(Chat *chat, const Frame *frame, Vec2 inset, Bounds foot, ChatFocus focus);
