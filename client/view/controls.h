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
    ACTION_WORKINGS,
    ACTION_NEXT_KIT,
    ACTION_DRAG,
    ACTION_GHOSTS,
    ACTION_BOARDS,
    ACTION_NET_GRAPH,
    ACTION_STEP_BACK,
    ACTION_STEP_ON,
    ACTION_CHAT,
    ACTION_LEAVE,
    ACTION_COUNT,
} Action;

/* All zero: nothing is held. */
typedef struct {
    uint64_t down;              /* a bit for each binding */
    uint8_t taps[ACTION_COUNT]; /* presses that no tick has seen yet */
    bool active[ACTION_COUNT];  /* in the last tick */
    bool pointing;              /* the mouse has been used since the keys that hook and shoot */
} Controls;

/* Returns the action that the event begins, if any. */
Action controls_event(Controls *controls, const SDL_Event *event);

/* The next tick's input. Even the shortest press lasts a tick, and so does the release between two
 * presses of a button. `aim`, from the player to the pointer, counts while a mouse button is held.
 */
Input controls_take(Controls *controls, Vec2 aim);

bool controls_is_held(const Controls *controls, Action action);

/* For drawing: gives `input` the aim that a click would have, if the player is using the mouse. */
void controls_preview_aim(const Controls *controls, Vec2 aim, Input *input);

/* While no ticks are being taken, so that old presses do not act when they resume. */
void controls_forget_taps(Controls *controls);

/* What is printed on the action's first key, in the user's layout. Valid until the next call. */
const char *controls_label(Action action);
