/* Touch input: turns fingers into actions, by the targets that the last frame drew, or else into
 * gestures. Positions are in layout units. */
#pragma once

#include "client/app/input/action.h"
#include "client/app/input/key.h"
#include "shared/sim/vec.h"

enum { FINGERS_MAX = 10, TOUCH_TARGETS_MAX = 24 };
/* How far a thumb moves from rest to the end of a control's travel. */
enum { STICK_TRAVEL = 56, LEVER_TRAVEL = 66 };

typedef enum {
    TARGET_NONE,
    TARGET_BUTTON,       /* acts when a finger lifts from it */
    TARGET_THUMB_BUTTON, /* round, and held while a thumb is on it */
    TARGET_HOOK,         /* held until the thumb lifts, wherever it goes */
    TARGET_AIMED_HOOK,   /* the same, and a drag aims */
    TARGET_STICK,        /* these three rest wherever the thumb lands */
    TARGET_TROLLEY,
    TARGET_HOIST,
} TouchTargetKind;

typedef struct {
    TouchTargetKind kind;
    Bounds area;
    Action action; /* of a button */
} TouchTarget;

typedef struct {
    bool down;
    SDL_TouchID device;
    SDL_FingerID id;
    uint32_t landed_ms;
    TouchTarget target; /* where it landed */
    Vec2 origin, at;
    Action button; /* the one that it is on now */
    bool hooking, aiming;
    bool dragged; /* it can no longer be a tap */
} Finger;

/* All zero is at rest. */
typedef struct {
    bool actions[ACTION_COUNT];
    Vec2 drive; /* -1..1, with y up */
    Vec2 aim;   /* a direction, with y up; zero for none */
} TouchHeld;

typedef enum {
    GESTURE_NONE,
    GESTURE_PRESS,
    GESTURE_DRAG,
    GESTURE_PINCH,
    GESTURE_TAP, /* a press ends in this or in a release */
    GESTURE_RELEASE,
} GestureKind;

/* What fingers do that landed on no target. */
typedef struct {
    GestureKind kind;
    Vec2 start, from, at; /* where it began, where it was before this move, and where it is */
    double zoom;          /* how many times further apart a pinch's fingers are after this move */
} Gesture;

typedef struct {
    TouchHeld held;
    Action begun;
    Gesture gesture;
} TouchEvent;

/* All zero has no targets and no fingers. */
typedef struct Touch {
    TouchTarget targets[TOUCH_TARGETS_MAX];
    int target_count;
    Finger fingers[FINGERS_MAX];
    TouchEvent latest;
} Touch;

/* Drawing lists the targets afresh for each frame. Where two overlap, the later one counts. */
void touch_clear_targets(Touch *touch);
void touch_add_target(Touch *touch, TouchTarget target);

/* Replaces a finger's event with one for touch_event_of, which is valid until the next call. It
 * forgets the fingers when the window loses the focus. */
void touch_translate(Touch *touch, SDL_Event *event);
/* NULL for any other event. */
const TouchEvent *touch_event_of(const SDL_Event *event);
/* Its kind is GESTURE_NONE if the event has none. */
Gesture touch_gesture_of(const SDL_Event *event);

/* The finger that landed on a target of this kind, or NULL. */
const Finger *touch_finger_on(const Touch *touch, TouchTargetKind kind);
/* Whether a finger is on the action's button, or holds the action. */
bool touch_presses(const Touch *touch, Action action);

/* What the climb button is called in a team. */
#define BRACE_LABEL "Brace"

/* The name of the control that does the action. */
Label touch_label(Action action);
