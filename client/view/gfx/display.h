/* The window, and the only code that talks to SDL's renderer. */
#pragma once

#include "client/view/gfx/frame.h"
#include "shared/base/error.h"

#include <SDL_events.h>

typedef struct Display Display;

/* Fails where nobody could see it, unless SDL_VIDEODRIVER asks for such a driver. */
Display *display_create(SDL_Point size, Error *error);
void display_destroy(Display *display);

/* Does nothing if it is so already. */
void display_set_fullscreen(Display *display, bool fullscreen);
/* Neither fullscreen nor maximised, so that its size is the player's choice. */
bool display_is_windowed(const Display *display);
void display_hide(Display *display);
bool display_is_visible(const Display *display);
/* Of the monitor that the window is on. */
double display_refresh_rate(const Display *display);
/* In pixels. Mouse events count in other units on a high-DPI monitor. */
Vec2 display_pointer(const Display *display);
/* Puts a mouse event's position in pixels. */
void display_convert_event(const Display *display, SDL_Event *event);

/* An empty frame of the window's present size. */
Frame display_begin(Display *display, double now);
void display_present(Display *display);
