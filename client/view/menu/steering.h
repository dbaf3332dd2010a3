/* What keys and game controllers mean in a menu. */
#pragma once

#include <SDL_events.h>
#include <stdbool.h>

typedef enum {
    STEER_NONE,
    STEER_UP,
    STEER_DOWN,
    STEER_LEFT,
    STEER_RIGHT,
    STEER_PAGE_UP,
    STEER_PAGE_DOWN,
    STEER_ACCEPT,
    STEER_BACK,
} Steer;

/* All zero: the stick is centred. */
typedef struct {
    bool pushed[2];    /* along x and y */
    Steer held;        /* on a pad, which has no key repeat of its own */
    double repeats_at; /* 0 until steering_repeat has seen the press */
} Steering;

Steer steering_event(Steering *steering, const SDL_Event *event);
/* Call it every frame: a direction that is held on a pad comes again and again. */
Steer steering_repeat(Steering *steering, double now);
