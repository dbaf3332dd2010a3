#include "client/app/render/race/figure_pen.h"

Vec2 figure_pen_to_world(const FigurePen *pen, Vec2 at)
{
    return vec_along(vec_along(pen->origin, pen->forward, at.x * pen->scale.x), pen->up,
                     at.y * pen->scale.y);
}

Vec2 figure_pen_from_world(const FigurePen *pen, Vec2 point)
{
    const Vec2 away = vec_sub(point, pen->origin);
    return (Vec2){vec_dot(away, pen->forward) / pen->scale.x,
                  vec_dot(away, pen->up) / pen->scale.y};
}

void figure_pen_ellipse(const FigurePen *pen, Vec2 at, Vec2 radii, Colour colour)
{
    canvas_ellipse(pen->canvas, figure_pen_to_world(pen, at),
                   (Vec2){radii.x * pen->scale.x, radii.y * pen->scale.y}, pen->forward,
                   colour_fade(colour, pen->opacity));
}

void figure_pen_disc(const FigurePen *pen, Vec2 at, double radius, Colour colour)
{
    figure_pen_ellipse(pen, at, (Vec2){radius, radius}, colour);
}

void figure_pen_line(const FigurePen *pen, Vec2 from, Vec2 to, double width, Colour colour)
{
    canvas_line(pen->canvas, figure_pen_to_world(pen, from), figure_pen_to_world(pen, to),
                width * pen->scale.y, colour_fade(colour, pen->opacity));
}

void figure_pen_triangle(const FigurePen *pen, Vec2 a, Vec2 b, Vec2 c, Colour colour)
{
    const Vec2 points[] = {figure_pen_to_world(pen, a), figure_pen_to_world(pen, b),
                           figure_pen_to_world(pen, c)};
    canvas_polygon(pen->canvas, points, 3, colour_fade(colour, pen->opacity));
}

void figure_pen_dome(const FigurePen *pen, Vec2 at, Vec2 radii, Colour colour)
{
    enum { SIDES_MAX = 16 };
    const double pixels = radii.x * pen->scale.x * pen->canvas->space.scale;
    const size_t sides = (size_t)clamp(2.2 * sqrt(pixels), 4, SIDES_MAX);
    const Vec2 step = {cos(PI / (double)sides), sin(PI / (double)sides)};
    Vec2 points[SIDES_MAX + 1];
    Vec2 way = {1, 0};
    for (size_t i = 0; i <= sides; i++, way = vec_rotate(way, step))
        points[i] =
            figure_pen_to_world(pen, (Vec2){at.x + radii.x * way.x, at.y + radii.y * way.y});
    canvas_polygon(pen->canvas, points, sides + 1, colour_fade(colour, pen->opacity));
}
