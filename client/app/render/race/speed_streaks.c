#include "client/app/render/race/speed_streaks.h"

enum { CELLS = 6 }; /* on each side of the racer; each has one streak */

static const double cell_metres = 5.5;
static const double first_share = 0.6; /* of top speed, at which they begin */

/* The same number in 0..1 for the same place. */
static double scatter(Vec2 cell, double salt)
{
    const double noise = 9973 * sin(cell.x * 17.31 + cell.y * 59.77 + salt);
    return noise - floor(noise);
}

void speed_streaks_draw(const Frame *frame, const Scene *scene)
{
    if (frame->reduced_motion || !scene->has_focus || scene->focus.progress.finished)
        return;
    const Vec2 vel = scene_racer(scene)->body.vel;
    const double share = vec_length(vel) / scene->course->level.tuning.speed_cap;
    const double strength = min_real((share - first_share) / (1 - first_share), 1);
    if (strength <= 0)
        return;
    const Vec2 pos = scene_racer_pos(scene, scene->focus_seat);
    const Vec2 way = vec_unit(vel);
    for (int row = -CELLS; row <= CELLS; row++) {
        for (int column = -CELLS; column <= CELLS; column++) {
            const Vec2 cell = {floor(pos.x / cell_metres) + column,
                               floor(pos.y / cell_metres) + row};
            const Vec2 at =
                vec_scale(vec_add(cell, (Vec2){scatter(cell, 0), scatter(cell, 1)}), cell_metres);
            /* They keep clear of the racer, and fade before the cells end. */
            const double away = vec_distance(at, pos) / cell_metres;
            const double fade = clamp(min_real(away - 0.5, (CELLS - away) / 2), 0, 1);
            const double half = (0.6 + 3 * strength) * (0.5 + scatter(cell, 2));
            const Vec2 side = vec_scale(vec_left(way), 0.09);
            const Vec2 points[] = {vec_along(at, way, half), vec_add(at, side),
                                   vec_along(at, way, -half), vec_sub(at, side)};
            const Colour light = colour_fade(palette.ink, 0.6 * strength * fade);
            const Colour clear = colour_fade(palette.ink, 0);
            if (fade > 0)
                canvas_shaded(frame->canvas, points, (Colour[]){clear, light, clear, light});
        }
    }
}
