/* Which keys ask for which action. No key has two. */
#pragma once

#include "client/app/input/action.h"
#include "client/app/input/gamepad.h"
#include "client/app/input/key.h"
#include "client/app/user_settings.h"

enum { KEYS_PER_ACTION = 3 };

typedef struct Keymap {
    Key keys[ACTION_COUNT][KEYS_PER_ACTION]; /* the newest first, then NO_KEY */
    GamepadStyle pad;                        /* PAD_NONE unless a pad was used last */
} Keymap;

/* Wherever a keymap is only read, NULL stands for this one. */
extern const Keymap keymap_default;

/* As the player is told of it. NULL if its keys cannot be changed. */
const char *action_title(Action action);

Action keymap_action(const Keymap *keymap, Key key);
/* For on-screen help: the action's first key, or its button on the pad in use. Empty only for
 * ACTION_NONE, and for ACTION_AIM while the mouse does not hook. */
Label keymap_label(const Keymap *keymap, Action action);

/* Escape and F11 keep their meanings. */
bool keymap_is_reserved(Key key);
/* Takes the key from the action that had it. An action that is full loses its oldest. */
void keymap_bind(Keymap *keymap, Action action, Key key);
void keymap_unbind(Keymap *keymap, Key key);

/* From [keys]. Fails on a line that makes no sense, but the others still count. */
bool keymap_load(Keymap *keymap, const UserSettings *settings, Error *error);
/* Lists only what differs from the default. */
bool keymap_store(const Keymap *keymap, UserSettings *settings, Error *error);
