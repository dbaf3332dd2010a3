/* What the drawers of each kind of device share. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/level.h"

/* One device, as it is in this frame. */
typedef struct {
    const Frame *frame;
    const Level *level;
    const Device *device;
    Colour colour;
    double share; /* how active it looks, 0..1 */
    bool active;
    uint16_t timer;
} DevicePen;

typedef void DeviceDrawer(const DevicePen *pen);

/* Stores its corners, and returns their number. */
size_t pen_corners(const Shape *shape, Vec2 points[POLYGON_MAX]);
void pen_dashes(Canvas *canvas, Vec2 from, Vec2 to, Colour colour);
void pen_fill(const DevicePen *pen, Colour colour);
void pen_dashed_outline(const DevicePen *pen, Colour colour);
/* Its channel's letter, and then `detail`. */
void pen_label(const DevicePen *pen, Vec2 at, bool lit, const char *detail);
/* Like pen_label, with what is left of its hold. */
void pen_timed_label(const DevicePen *pen, Vec2 at, bool lit);
/* An arrowhead without a shaft, which points along the unit vector `way`. */
void pen_chevron(Canvas *canvas, Vec2 at, Vec2 way, double size, Colour colour);
/* The box round the device, with x along `way` and y to the left of it. */
Bounds pen_extent(const DevicePen *pen, Vec2 way);
/* Seconds, for what moves all the time. They stand still if motion is reduced. */
double pen_clock(const DevicePen *pen);
