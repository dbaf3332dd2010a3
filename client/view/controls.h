/* Turns keyboard and mouse events into one Input a tick. Keys go by place, not by label. */
#pragma once

#include "shared/sim/input.h"

#include <SDL_events.h>

typedef enum {
    ACTION_NONE,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_REEL_IN,
    ACTION_REEL_OUT,
    ACTION_JUMP,
    ACTION_HOOK,
    ACTION_SHOOT,
    ACTION_CLIMB,
    ACTION_TIE,
    ACTION_RESPAWN,
    ACTION_AIM,
    /* These are no part of an Input: screens act on them. */
    ACTION_RESTART,
    ACTION_READY,
    ACTION_SWITCH_RUN,
    ACTION_COACH,
    ACTION_LEAVE,
    ACTION_COUNT,
} Action;

/* All zero: nothing is held. */
typedef struct {
    uint64_t down;              /* a bit for each binding */
    uint8_t taps[ACTION_COUNT]; /* presses that no tick has seen yet */
    bool active[ACTION_COUNT];  /* in the last tick */
} Controls;

/* Returns the action that the event begins, if any. */
Action controls_event(Controls *controls, const SDL_Event *event);

/* The next tick's input. Even the shortest press lasts a tick, and so does the release between two
 * presses of a button. `aim`, from the player to the pointer, counts while a mouse button is held.
 */
Input controls_take(Controls *controls, Vec2 aim);

/* While no ticks are being taken, so that old presses do not act when they resume. */
void controls_forget_taps(Controls *controls);

/* What is printed on the action's first key, in the user's layout. Valid until the next call. */
const char *controls_label(Action action);
