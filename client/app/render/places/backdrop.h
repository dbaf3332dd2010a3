/* The parallax backdrop behind every game and screen, and the weather in front of a game. They are
 * those of the frame's place. */
#pragma once

#include "client/app/gfx/frame.h"

/* Fills the frame. `eye` is how far the viewer has moved, in metres: it shifts near layers more
 * than far ones. Both leave the canvas in the layout space. */
void backdrop_draw(const Frame *frame, Vec2 eye);
/* Draws nothing under reduced motion. */
void backdrop_draw_weather(const Frame *frame, Vec2 eye);
