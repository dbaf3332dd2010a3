/* The window, and the only code that talks to SDL's renderer. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/base/error.h"

#include <SDL_events.h>

typedef struct Window Window;

/* Fails where nobody could see it, unless SDL_VIDEODRIVER asks for such a driver. */
Window *window_create(SDL_Point size, Error *error);
void window_destroy(Window *window);

/* Does nothing if it is so already. */
void window_set_fullscreen(Window *window, bool fullscreen);
/* Neither fullscreen nor maximised, so that its size is the player's choice. */
bool window_is_windowed(const Window *window);
void window_hide(Window *window);
bool window_is_visible(const Window *window);
/* Of the monitor that the window is on. */
double window_refresh_rate(const Window *window);
/* In pixels. Mouse events count in other units on a high-DPI monitor. */
Vec2 window_pointer(const Window *window);
/* Puts a mouse event's position in pixels. */
void window_convert_event(const Window *window, SDL_Event *event);

/* An empty frame of the window's present size. */
Frame window_begin(Window *window, double now);
void window_present(Window *window);
