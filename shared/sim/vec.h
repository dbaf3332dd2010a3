/* 2D vectors and bounding boxes, using only exactly rounded operations. x is right, y is up,
 * lengths are metres. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

typedef struct {
    double x, y;
} Vec2;

typedef struct {
    Vec2 min, max;
} Bounds;

/* Unlike fmin and fmax, these treat the two zeros alike on every processor. */
static inline double min_real(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_real(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return min_real(max_real(value, low), high);
}

/* `value`, moved towards `target` by at most `step`. */
static inline double approach(double value, double target, double step)
{
    return clamp(target, value - step, value + step);
}

static inline double lerp(double from, double to, double share)
{
    return from + (to - from) * share;
}

static inline Vec2 vec_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec_scale(Vec2 v, double factor)
{
    return (Vec2){v.x * factor, v.y * factor};
}

/* `from`, plus `amount` times `direction`. */
static inline Vec2 vec_along(Vec2 from, Vec2 direction, double amount)
{
    return vec_add(from, vec_scale(direction, amount));
}

static inline Vec2 vec_lerp(Vec2 from, Vec2 to, double share)
{
    return vec_along(from, vec_sub(to, from), share);
}

static inline double vec_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn anticlockwise. */
static inline Vec2 vec_left(Vec2 v)
{
    return (Vec2){-v.y, v.x};
}

/* `v`, turned by the angle that the unit vector `turn` makes with +x. */
static inline Vec2 vec_rotate(Vec2 v, Vec2 turn)
{
    return (Vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline double vec_length(Vec2 v)
{
    return sqrt(vec_dot(v, v));
}

static inline double vec_distance(Vec2 a, Vec2 b)
{
    return vec_length(vec_sub(a, b));
}

/* Straight up for a vector too short to have a direction. */
static inline Vec2 vec_unit(Vec2 v)
{
    const double length = vec_length(v);
    return length > 1e-12 ? (Vec2){v.x / length, v.y / length} : (Vec2){0, 1};
}

/* `v`, shortened to at most `limit`, rounding included. */
static inline Vec2 vec_limit(Vec2 v, double limit)
{
    const double squared = vec_dot(v, v);
    return squared <= limit * limit ? v : vec_scale(v, limit / sqrt(squared) * (1 - 0x1p-50));
}

/* It covers nothing, and adds nothing to a union. */
#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline Bounds bounds_around(Vec2 centre, double reach)
{
    return (Bounds){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

static inline Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){{min_real(a.min.x, b.min.x), min_real(a.min.y, b.min.y)},
                    {max_real(a.max.x, b.max.x), max_real(a.max.y, b.max.y)}};
}

/* Of a circle on its way from `from` to `to`. */
static inline Bounds bounds_of_path(Vec2 from, Vec2 to, double radius)
{
    return (Bounds){{min_real(from.x, to.x) - radius, min_real(from.y, to.y) - radius},
                    {max_real(from.x, to.x) + radius, max_real(from.y, to.y) + radius}};
}

static inline Vec2 bounds_centre(Bounds bounds)
{
    return vec_lerp(bounds.min, bounds.max, 0.5);
}

/* It compares once, not four times: mispredicted branches here were a fifth of a step. */
static inline bool bounds_overlap(Bounds a, Bounds b)
{
    return min_real(min_real(b.max.x - a.min.x, a.max.x - b.min.x),
                    min_real(b.max.y - a.min.y, a.max.y - b.min.y)) >= 0;
}

static inline bool bounds_contain(Bounds bounds, Vec2 at)
{
    return at.x >= bounds.min.x && at.y >= bounds.min.y && at.x <= bounds.max.x &&
           at.y <= bounds.max.y;
}

static inline bool bounds_cover(Bounds outer, Bounds inner)
{
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}
