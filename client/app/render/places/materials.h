/* Draws what all places share: girders, stone, stripes and water. All are in world space, in
 * metres, and only their visible parts are generated. */
#pragma once

#include "client/app/gfx/frame.h"

/* An open truss, `depth` across, whose middle runs from `from` to `to`. */
void materials_draw_girder(const Frame *frame, Vec2 from, Vec2 to, double depth);

/* A convex block, with courses of masonry. */
void materials_draw_stonework(const Frame *frame, const Vec2 *corners, size_t count);

typedef struct {
    double pitch, width; /* measured along x */
    Colour colour;
} Stripes;

/* Slanting bands across a convex polygon, which line up with those of its neighbours. */
void materials_draw_stripes(const Frame *frame, const Vec2 *corners, size_t count, Stripes stripes);

/* Waves lap along the top of `pool`. */
void materials_draw_water(const Frame *frame, Bounds pool);
