/* Draws the quay, the ship and the gantry, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/crane/crane.h"

#define WATERLINE_Y (-2.2)

/* Includes the boxes that are not in the air, and marks the target cell. */
void quay_draw(const Frame *frame, const Crane *crane, const Level *level);

/* Box number `box`, hanging from the middle of its top. */
void quay_draw_box(const Frame *frame, Vec2 top, uint32_t box);
/* Draws a dashed outline of a box at `top`. */
void quay_draw_outline(const Frame *frame, Vec2 top, double height, Colour colour);
