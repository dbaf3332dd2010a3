/* A place on the keyboard, or a mouse button. */
#pragma once

#include <SDL_events.h>
#include <stdbool.h>

/* An SDL_Scancode, or KEY_MOUSE plus a button's number. */
typedef uint16_t Key;
enum { NO_KEY = 0, KEY_MOUSE = SDL_NUM_SCANCODES, KEY_COUNT = KEY_MOUSE + 32 };

typedef struct {
    char text[32];
} Label;

/* The key that the event presses or releases. NO_KEY for a repeat, and for other events. */
Key key_of(const SDL_Event *event);
bool key_is_press(const SDL_Event *event);

/* The letter that it stands for with Ctrl: its own, or in a layout without Latin letters, such as
 * the Russian or Greek, the one that a US keyboard has in its place. */
SDL_Keycode key_shortcut(SDL_Keysym key);

/* What is printed on it, in the user's layout. */
Label key_label(Key key);
/* For files: the same in every layout, and without a comma. */
Label key_name(Key key);
/* Ignores case. NO_KEY if there is no such name. */
Key key_named(const char *name);
