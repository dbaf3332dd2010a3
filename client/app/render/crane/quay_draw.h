/* The quay, the ship and the gantry, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/crane/crane.h"

/* With the boxes that are not in the air, and the live cell marked. */
void quay_draw(const Frame *frame, const Crane *crane);

/* Box number `box`, hanging from the middle of its top. */
void quay_draw_box(const Frame *frame, Vec2 top, uint32_t box);
/* The same place, in dashes. */
void quay_draw_outline(const Frame *frame, Vec2 top, double height, Colour colour);
