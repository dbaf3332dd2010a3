/* Key bindings: which keys trigger which action. A key has at most one action. */
#pragma once

#include "client/app/input/action.h"
#include "client/app/input/gamepad.h"
#include "client/app/input/key.h"
#include "client/app/input/touch.h"
#include "client/app/user_settings.h"

enum { KEYS_PER_ACTION = 3, KEYBOARD_HALVES = 2 };

typedef struct Keymap {
    Key keys[ACTION_COUNT][KEYS_PER_ACTION]; /* the newest first, then NO_KEY */
    PadMap buttons;                          /* loaded and stored by pad_settings.h */
    GamepadStyle pad;                        /* PAD_NONE unless a pad was used last */
    bool touch;                              /* a finger was used last */
} Keymap;

/* Functions that only read a keymap use this one when given NULL. */
extern const Keymap keymap_default;

/* The action's name in menus, or NULL if it cannot be rebound. */
const char *keymap_action_title(Action action);

/* Its name in the settings file, or NULL likewise. */
const char *keymap_action_name(Action action);
/* Fails, suggesting a name, if there is no such action. */
bool keymap_find_action(const char *name, Action *action, Error *error);

Action keymap_action(const Keymap *keymap, Key key);
/* For on-screen help: the action's first key, or its control on the pad or the touch screen in
 * use. Empty for ACTION_NONE, for what has no touch control, and for ACTION_AIM while the mouse
 * does not hook. */
Label keymap_label(const Keymap *keymap, Action action);

/* Escape and F11 cannot be rebound. */
bool keymap_is_reserved(Key key);
/* Removes the key from any other action. An action with no room left loses its oldest key. */
void keymap_bind(Keymap *keymap, Action action, Key key);
void keymap_unbind(Keymap *keymap, Key key);

/* Reads the [keys] section. Fails on an invalid line, but still applies the others. */
bool keymap_load(Keymap *keymap, const UserSettings *settings, Error *error);
/* The same for two players at one keyboard, from [left_keys] and [right_keys]. It also fails if
 * they share a key. */
bool keymap_load_halves(Keymap halves[KEYBOARD_HALVES], const UserSettings *settings, Error *error);
/* Writes only the bindings that differ from the default. */
bool keymap_store(const Keymap *keymap, UserSettings *settings, Error *error);
