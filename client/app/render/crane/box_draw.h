/* Draws a task's boxes and their cells, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/crane/crane.h"

/* In the paint of box number `box`. */
void box_draw(const Frame *frame, Bounds side, uint32_t box);
/* A dashed outline. `scale` is the site's. */
void box_draw_outline(const Frame *frame, Bounds side, double scale, Colour colour);

/* The standing boxes and the next few cells: those aboard, as they lie at rest, or the others. */
void box_draw_standing(const Frame *frame, const Crane *crane, const Level *level, double scale,
                       bool aboard);
/* An arrow on the box to fetch, or in the cell to fill. */
void box_draw_goal(const Frame *frame, const Crane *crane, const Level *level, double scale);
