/* Draws a rigid body from its shapes at rest, patterns and all. */
#pragma once

#include "client/app/gfx/canvas.h"

typedef struct {
    Transform space;
    Vec2 size;
    size_t first_vertex;
    Vec2 pivot; /* in pixels */
    Vec2 turn;
    double margin;
} CanvasMove;

/* The shapes drawn until canvas_end_move are moved so that `from` lies at `to`, and turned about
 * it by the (cos, sin) `turn`. The space must have y up. Draw no text meanwhile. */
CanvasMove canvas_begin_move(Canvas *canvas, Vec2 from, Vec2 to, Vec2 turn);
void canvas_end_move(Canvas *canvas, const CanvasMove *move);
