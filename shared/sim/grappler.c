#include "shared/sim/grappler.h"

Grappler grappler_create(Vec2 pos)
{
    return (Grappler){.pos = pos};
}

bool grappler_attach(Grappler *grappler, const GrapplerTuning *tuning, Vec2 anchor)
{
    const double distance = vec_distance(grappler->pos, anchor);
    if (!(distance <= tuning->max_rope))
        return false;
    grappler->attached = true;
    grappler->anchor = anchor;
    grappler->rope_length = max_real(distance, tuning->min_rope);
    return true;
}

void grappler_release(Grappler *grappler, const GrapplerTuning *tuning, double earned)
{
    if (!grappler->attached)
        return;
    const Vec2 vel = vec_scale(grappler->vel, lerp(1, tuning->release_boost, earned));
    *grappler = (Grappler){.pos = grappler->pos, .vel = vel};
}

static void steer(Grappler *grappler, const GrapplerTuning *tuning, double dt, double move_x)
{
    if (move_x == 0)
        return;
    const double way = copysign(1, move_x);
    const double headroom = max_real(tuning->max_air_speed - grappler->vel.x * way, 0);
    grappler->vel.x += way * min_real(fabs(move_x) * tuning->air_control * dt, headroom);
}

static double hold_to_rope(Grappler *grappler, const GrapplerTuning *tuning, double dt)
{
    const Vec2 offset = vec_sub(grappler->pos, grappler->anchor);
    const double distance = vec_length(offset);
    if (distance <= grappler->rope_length)
        return 0;
    const Vec2 outward = vec_scale(offset, 1 / distance);
    const Vec2 tangent = vec_left(outward);
    const double inward = min_real(vec_dot(grappler->vel, outward), 0);
    double tangential = vec_dot(grappler->vel, tangent);
    /* Projecting onto the circle shortens the lever arm; without this the swing bleeds energy. */
    if (tuning->keep_spin != 0)
        tangential *= distance / grappler->rope_length;

    grappler->pos = vec_along(grappler->anchor, outward, grappler->rope_length);
    grappler->vel = vec_along(vec_scale(tangent, tangential), outward, inward);
    return fabs(tangential) * dt / grappler->rope_length;
}

inline double grappler_update(Grappler *grappler, const GrapplerTuning *tuning, double dt,
                              GrapplerInput input)
{
    steer(grappler, tuning, dt, input.move_x);
    grappler->vel.y -= tuning->gravity * dt;
    grappler->pos = vec_along(grappler->pos, grappler->vel, dt);
    if (!grappler->attached)
        return 0;
    grappler->rope_length = clamp(grappler->rope_length + input.reel * tuning->reel_speed * dt,
                                  tuning->min_rope, tuning->max_rope);
    return hold_to_rope(grappler, tuning, dt);
}
