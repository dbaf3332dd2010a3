/* Menu navigation: maps keys and gamepad input to menu actions. */
#pragma once

#include <SDL_events.h>
#include <stdbool.h>

typedef enum {
    MENU_ACTION_NONE,
    MENU_ACTION_UP,
    MENU_ACTION_DOWN,
    MENU_ACTION_LEFT,
    MENU_ACTION_RIGHT,
    MENU_ACTION_PAGE_UP,
    MENU_ACTION_PAGE_DOWN,
    MENU_ACTION_ACCEPT,
    MENU_ACTION_BACK,
} MenuAction;

/* All zero: the stick is centred. */
typedef struct {
    bool pushed[2];    /* along x and y */
    MenuAction held;   /* on a pad, which has no key repeat of its own */
    double repeats_at; /* 0 until menu_navigation_repeat has seen the press */
} MenuNavigation;

MenuAction menu_navigation_event(MenuNavigation *navigation, const SDL_Event *event);
/* Call it every frame. It auto-repeats a direction that is held on a pad. */
MenuAction menu_navigation_repeat(MenuNavigation *navigation, double now);
