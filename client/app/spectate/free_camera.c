#include "client/app/spectate/free_camera.h"

static const double least_height = 10, widest_height = 240; /* metres in view */

void free_camera_pan(Framing *framing, Vec2 by, Bounds course)
{
    const Vec2 to = vec_add(framing->centre, by);
    framing->centre =
        (Vec2){clamp(to.x, course.min.x, course.max.x), clamp(to.y, course.min.y, course.max.y)};
}

void free_camera_zoom(Framing *framing, double factor, Vec2 fixed, Bounds course)
{
    const double height = framing->span.y;
    const double growth = clamp(height / factor, least_height, widest_height) / height;
    framing->span = vec_scale(framing->span, growth);
    free_camera_pan(framing, vec_scale(vec_sub(fixed, framing->centre), 1 - growth), course);
}
