/* The parallax backdrop behind every game and screen: a harbour at dusk. */
#pragma once

#include "client/app/gfx/frame.h"

/* Fills the frame. `eye` is how far the viewer has moved, in metres: it shifts near layers more
 * than far ones. Leaves the canvas in the layout space. */
void backdrop_draw(const Frame *frame, Vec2 eye);
