/* A virtual X server for the real window: its pixels, and its keyboard. */
#pragma once

#include "client/app/gfx/palette.h"
#include "client/game/personal_bests.h"
#include "shared/sim/vec.h"
#include "tests/support/process.h"

/* Programs started after it open their windows there. */
Process *desktop_start(void);

/* Turns to another player's display and folders: all else here, and programs started later, use
 * them. A test begins as player 0. */
void desktop_use(int player);

#define XDOTOOL(...) assert_exits(process_start(ARGV("xdotool", __VA_ARGS__)), 0)

/* There is no window manager to do it. */
void desktop_focus(void);

/* All the pixels on the screen that have one colour. */
typedef struct {
    int count;
    Vec2 centre;
} Patch;

Patch desktop_patch(Colour colour);
/* Waits for at least `count` pixels of the colour. */
void desktop_await(Colour colour, int count, const char *what);
/* Waits for fewer than `count`. */
void desktop_await_gone(Colour colour, int count, const char *what);

/* Waits for the window to save a personal best. */
BestEntry await_best(void);

/* Waits for it to end with `status`, and releases it. */
void assert_exits(Process *process, int status);
/* The same, after a SIGTERM. */
void assert_stops(Process *process, int status);
