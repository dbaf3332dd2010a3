/* The title screen's animation: a girder along the top, and a racer swinging at each side. */
#pragma once

#include "client/app/gfx/frame.h"

/* The racers stay out of the middle `clear_width` layout units. Leaves the canvas in the layout
 * space. */
void title_animation_draw(const Frame *frame, double clear_width);
