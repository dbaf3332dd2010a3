/* The window, and the only code that talks to SDL's renderer. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/base/error.h"

#include <SDL_events.h>

typedef struct Window Window;

/* Fails if there is no display, unless SDL_VIDEODRIVER asks for an offscreen driver. */
Window *window_create(SDL_Point size, Error *error);
void window_destroy(Window *window);

/* Does nothing if the window is already in that mode. */
void window_set_fullscreen(Window *window, bool fullscreen);
/* True if it is neither fullscreen nor maximised, so that the player chose its size. */
bool window_is_windowed(const Window *window);
void window_hide(Window *window);
bool window_is_visible(const Window *window);
/* The refresh rate of the window's monitor, in hertz. */
double window_refresh_rate(const Window *window);
/* The mouse's position in pixels. SDL's own coordinates differ on a high-DPI monitor. */
Vec2 window_pointer(const Window *window);
/* Converts a mouse event's position to pixels, and a finger's to layout units. */
void window_convert_event(const Window *window, SDL_Event *event);

/* Starts an empty frame at the window's current size. */
Frame window_begin(Window *window, double now);
void window_present(Window *window);
