/* A single-line text input. Its text is always plain UTF-8. */
#pragma once

#include "client/app/gfx/frame.h"

#include <SDL_events.h>

enum { TEXT_FIELD_SIZE = 257, COMPOSITION_SIZE = 128 };

/* Set `size`; the rest may start as zero. */
typedef struct {
    size_t size; /* of the buffer that the text must fit, at most TEXT_FIELD_SIZE */
    bool masked;
    const char *hint; /* shown while it is empty; may be NULL */
    char text[TEXT_FIELD_SIZE];
    size_t cursor;                      /* bytes before it */
    bool overflowed;                    /* the last insertion was refused for its length */
    bool in_command;                    /* a key has just gone down with Ctrl */
    char composition[COMPOSITION_SIZE]; /* what an input method has not yet made text */
} TextField;

void text_field_set(TextField *field, const char *text);
/* Inserts all of `text`, or nothing if it does not fit. Line breaks and tabs become spaces. */
void text_field_insert(TextField *field, const char *text);
/* Drops the spaces at either end, and returns the text. */
const char *text_field_trim(TextField *field);

/* Returns whether the event was one that edits or moves the cursor. */
bool text_field_event(TextField *field, const SDL_Event *event);
/* SDL reports typed text only while this is on. Leave it off during play, where an input method
 * would treat held keys as typing. */
void text_field_allow_typing(bool allowed);
/* Allows typing, and notes that it goes to `field`. Call it again whenever that may have changed.
 */
void text_field_edit(const TextField *field);
/* A copy of the field that typing goes to, for an on-screen keyboard. NULL if there is none. */
const TextField *text_field_being_edited(void);
/* Where the focused field's cursor was last drawn, in the window's points. */
SDL_Rect text_field_cursor_place(void);

void text_field_draw(const TextField *field, const Frame *frame, Bounds box, bool focused);
