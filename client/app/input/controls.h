/* Input sampling: turns keyboard, mouse, gamepad and touch events into one Input per tick. */
#pragma once

#include "client/app/input/keymap.h"
#include "shared/sim/input.h"

/* All zero: the default keys, and nothing is held. */
typedef struct {
    const Keymap *keymap;
    Action held_actions[KEY_COUNT]; /* each held key's action, as of its press */
    Gamepad pad;
    TouchHeld touch;
    uint8_t taps[ACTION_COUNT]; /* presses that no tick has seen yet */
    bool active[ACTION_COUNT];  /* in the last tick */
    bool pointing;              /* the mouse, not a key, was the last to be used */
} Controls;

/* Returns the action that the event begins, if any. */
Action controls_event(Controls *controls, const SDL_Event *event);

/* The next tick's input. Even the shortest press lasts a tick, and so does the release between two
 * presses of a button. `aim`, from the player to the pointer, counts while a mouse button hooks or
 * shoots; otherwise the right stick or the hooking thumb aims. */
Input controls_take(Controls *controls, Vec2 aim);

bool controls_is_held(const Controls *controls, Action action);
/* The direction keys and the left stick together: -1..1, with y up. */
Vec2 controls_direction(const Controls *controls);

/* Sets the aim that a click would have, if the player is using the mouse. It is only for
 * drawing. */
void controls_preview_aim(const Controls *controls, Vec2 aim, Input *input);

/* Releases everything, for when a menu will get the key-up events. Pending taps still count. */
void controls_release(Controls *controls);
/* For when the menu has closed: the keys that steer, reel or hook count again if they are down.
 * `keyboard` is what SDL_GetKeyboardState returns. */
void controls_resume(Controls *controls, const uint8_t keyboard[SDL_NUM_SCANCODES]);
/* Drops pending taps. Call it while no ticks are sampled, so that old presses do not act later. */
void controls_forget_taps(Controls *controls);
