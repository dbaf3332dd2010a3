/* The title screen's ornament: a girder along the top, and a racer swinging at each side. */
#pragma once

#include "client/view/gfx/frame.h"

/* They keep out of the middle `clear_width` layout units. Leaves the canvas in the layout space. */
void swingers_draw(const Frame *frame, double clear_width);
