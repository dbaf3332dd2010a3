/* Physical keys and mouse buttons, with their labels and their names in files. */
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
/* Whether the window has lost the focus or been hidden, so that releases may never come. */
bool key_focus_lost(const SDL_Event *event);

/* The letter to use for Ctrl shortcuts. In a layout without Latin letters, such as Russian or
 * Greek, it is the letter that a US keyboard has in that place. */
SDL_Keycode key_shortcut(SDL_Keysym key);

/* The key's label in the user's keyboard layout. */
Label key_label(Key key);
/* The key's name in settings files. It is the same in every layout, and has no comma. */
Label key_name(Key key);
/* Ignores case. NO_KEY if there is no such name. */
Key key_named(const char *name);
