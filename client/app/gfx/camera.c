#include "client/app/gfx/camera.h"

static const double pan_seconds = 0.22, zoom_seconds = 0.9;
static const double least_height = 10, widest_height = 240; /* metres in view */

/* The exact solution of x' = (target - x) / seconds, for a target that moves steadily from `was`
 * to `is`. Treating the target as still would make the lag, and so the picture, shake with dt. */
static Vec2 smooth_towards(Vec2 x, Vec2 was, Vec2 is, double dt, double seconds)
{
    const double kept = exp(-dt / seconds);
    const Vec2 settled = vec_along(is, vec_sub(x, was), kept);
    return vec_along(settled, vec_sub(was, is), (1 - kept) * seconds / dt);
}

void camera_follow(Camera *camera, Framing wanted, double dt)
{
    Framing *shown = &camera->shown;
    if (!camera->placed || vec_distance(shown->centre, wanted.centre) > 2 * wanted.span.x) {
        *camera = (Camera){wanted, wanted, true};
    } else if (dt > 0) {
        shown->centre =
            smooth_towards(shown->centre, camera->wanted.centre, wanted.centre, dt, pan_seconds);
        shown->span =
            smooth_towards(shown->span, camera->wanted.span, wanted.span, dt, zoom_seconds);
        camera->wanted = wanted;
    }
}

Transform camera_space(const Camera *camera, Vec2 size)
{
    const Framing *shown = &camera->shown;
    const double scale = min_real(size.x / shown->span.x, size.y / shown->span.y);
    const Vec2 origin = {size.x / 2 - shown->centre.x * scale,
                         size.y / 2 + shown->centre.y * scale};
    return (Transform){origin, scale, true};
}

void camera_pan(Framing *framing, Vec2 by, Bounds course)
{
    const Vec2 to = vec_add(framing->centre, by);
    framing->centre =
        (Vec2){clamp(to.x, course.min.x, course.max.x), clamp(to.y, course.min.y, course.max.y)};
}

void camera_zoom(Framing *framing, double factor, Vec2 fixed, Bounds course)
{
    const double height = framing->span.y;
    const double growth = clamp(height / factor, least_height, widest_height) / height;
    framing->span = vec_scale(framing->span, growth);
    camera_pan(framing, vec_scale(vec_sub(fixed, framing->centre), 1 - growth), course);
}
