/* Draws in a figure's own coordinates: x is the way it faces, y is its up, and the body that
 * collides has a radius of 1. Every colour is faded by the figure's opacity. */
#pragma once

#include "client/app/gfx/frame.h"

typedef struct {
    Canvas *canvas;
    Vec2 origin, forward, up; /* in the world */
    Vec2 scale;               /* metres per unit, along `forward` and `up` */
    double opacity;
    double now; /* seconds; it stands still under reduced motion */
} FigurePen;

Vec2 figure_pen_to_world(const FigurePen *pen, Vec2 at);
Vec2 figure_pen_from_world(const FigurePen *pen, Vec2 point);

void figure_pen_ellipse(const FigurePen *pen, Vec2 at, Vec2 radii, Colour colour);
void figure_pen_disc(const FigurePen *pen, Vec2 at, double radius, Colour colour);
void figure_pen_line(const FigurePen *pen, Vec2 from, Vec2 to, double width, Colour colour);
void figure_pen_triangle(const FigurePen *pen, Vec2 a, Vec2 b, Vec2 c, Colour colour);
/* The upper half of an ellipse, or the lower if `radii.y` is negative. */
void figure_pen_dome(const FigurePen *pen, Vec2 at, Vec2 radii, Colour colour);
