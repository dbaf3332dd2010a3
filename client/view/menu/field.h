/* One line of text being edited. It is always plain UTF-8. */
#pragma once

#include "client/view/gfx/frame.h"

#include <SDL_events.h>

enum { FIELD_SIZE = 257 };

/* Set `size`; the rest may start as zero. */
typedef struct {
    size_t size; /* of the buffer that the text must fit, at most FIELD_SIZE */
    bool masked;
    const char *hint; /* shown while it is empty; may be NULL */
    char text[FIELD_SIZE];
    size_t cursor;   /* bytes before it */
    bool overflowed; /* the last insertion was refused for its length */
    bool in_command; /* a key has just gone down with Ctrl */
} Field;

void field_set(Field *field, const char *text);
/* All of `text` or, if it does not fit, none. Line breaks and tabs within it become spaces. */
void field_insert(Field *field, const char *text);
/* Drops the spaces at either end, and returns the text. */
const char *field_trim(Field *field);

/* Returns whether the event was one that edits or moves the cursor. */
bool field_event(Field *field, const SDL_Event *event);
/* SDL reports text only while this is on. Leave it off in play, where an input method would take
 * held letters for typing. */
void field_allow_typing(bool allowed);

void field_draw(const Field *field, const Frame *frame, Bounds box, bool focused);
