/* Turns a canvas into pixels without a window. SDL's software renderer would round each corner to a
 * whole pixel, which ruins a small picture, and may not be used off the window's thread. */
#pragma once

#include "client/app/gfx/canvas.h"

#include <SDL_surface.h>

/* The canvas must hold only untextured shapes. The result is RGBA32 and opaque: free it with
 * SDL_FreeSurface. NULL if there is not enough memory. */
SDL_Surface *rasterise(const Canvas *canvas);
