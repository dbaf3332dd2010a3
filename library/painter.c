#include "library/painter.h"

#include <stddef.h>

static const Paint sky = 0x16222fff;
static const double thin_shape_radius = 0.2;

/* Metres from the figure's outline; negative inside it. */
typedef double (*Distance)(const void *figure, Vec2 point);

typedef struct {
    Vec2 from, to;
    double radius;
} Stroke;

static void blend(uint8_t *pixel, Paint paint, double cover)
{
    const double share = cover * (paint & 0xff) / 0xff;
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] =
            (uint8_t)(lerp(pixel[channel], paint >> (24 - 8 * channel) & 0xff, share) + 0.5);
}

void painter_begin(Painter *painter, Bounds view)
{
    const Vec2 size = vec_sub(view.max, view.min);
    painter->centre = bounds_centre(view);
    painter->scale = min_real(painter->width / size.x, painter->height / size.y);
    for (int i = 0; i < 3 * painter->width * painter->height; i++)
        painter->pixels[i] = (uint8_t)(sky >> (24 - 8 * (i % 3)));
}

static int pixel_at(double metres, double scale, int size)
{
    return (int)clamp(metres * scale + size / 2.0, 0, size);
}

static void fill(const Painter *painter, Bounds bounds, Distance distance, const void *figure,
                 Paint paint)
{
    const double scale = painter->scale;
    const Vec2 centre = painter->centre;
    const double fringe = 2 / scale;
    const int left = pixel_at(bounds.min.x - centre.x - fringe, scale, painter->width);
    const int right = pixel_at(bounds.max.x - centre.x + fringe, scale, painter->width);
    const int top = pixel_at(centre.y - bounds.max.y - fringe, scale, painter->height);
    const int bottom = pixel_at(centre.y - bounds.min.y + fringe, scale, painter->height);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            const Vec2 offset = {column + (1 - painter->width) / 2.0,
                                 (painter->height - 1) / 2.0 - row};
            const double cover =
                0.5 - distance(figure, vec_along(centre, offset, 1 / scale)) * scale;
            if (cover > 0)
                blend(&painter->pixels[3 * (size_t)(row * painter->width + column)], paint,
                      min_real(cover, 1));
        }
    }
}

static double stroke_distance(const void *figure, Vec2 point)
{
    const Stroke *stroke = figure;
    const Vec2 along = vec_sub(stroke->to, stroke->from);
    const double share =
        vec_dot(vec_sub(point, stroke->from), along) / max_real(vec_dot(along, along), 1e-12);
    return vec_distance(point, vec_along(stroke->from, along, clamp(share, 0, 1))) - stroke->radius;
}

void painter_line(const Painter *painter, Vec2 from, Vec2 to, double radius, Paint paint)
{
    const Stroke stroke = {from, to, max_real(radius, 0.5 / painter->scale)};
    fill(painter,
         bounds_union(bounds_around(from, stroke.radius), bounds_around(to, stroke.radius)),
         stroke_distance, &stroke, paint);
}

static double rectangle_distance(const void *figure, Vec2 point)
{
    const Bounds *bounds = figure;
    return max_real(max_real(bounds->min.x - point.x, point.x - bounds->max.x),
                    max_real(bounds->min.y - point.y, point.y - bounds->max.y));
}

void painter_rectangle(const Painter *painter, Bounds bounds, Paint paint)
{
    fill(painter, bounds, rectangle_distance, &bounds, paint);
}

static double polygon_distance(const void *figure, Vec2 point)
{
    const Shape *shape = figure;
    double distance = -INFINITY;
    for (const Corner *corner = shape->corners; corner < shape->corners + shape->corner_count;
         corner++)
        distance = max_real(distance, vec_dot(vec_sub(point, corner->pos), corner->normal));
    return distance;
}

void painter_shape(const Painter *painter, const Shape *shape, Paint paint)
{
    if (shape->corner_count > 2)
        fill(painter, shape->bounds, polygon_distance, shape, paint);
    else
        painter_line(painter, shape->corners[0].pos, shape->corners[shape->corner_count - 1].pos,
                     thin_shape_radius, paint);
}
