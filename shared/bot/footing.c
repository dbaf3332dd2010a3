#include "shared/bot/footing.h"

enum { ROLES_MET = ROLES_BLOCKING | 1 << ROLE_HAZARD, FLIGHT_STEPS = 60 };

static const double flight_step = 1.0 / 30; /* seconds */
/* Smaller than a racer, so that a cast does not start in what the racer touches. */
static const double probe_radius = 0.8 * RACER_RADIUS;
/* Steering looks this many seconds ahead, since stopping takes time. */
static const double ground_lead = 0.12, air_lead = 0.3;

static bool is_footing(Hit hit)
{
    return hit.shape && hit.shape->role != ROLE_HAZARD && hit.normal.y >= GROUND_SLOPE;
}

bool footing_below(const Level *level, Vec2 point, double depth)
{
    return is_footing(
        geometry_cast(&level->geometry, ROLES_MET, &(Cast){point, {0, -1}, depth, 0}));
}

bool footing_wall_ahead(const Level *level, Vec2 pos, double way, double range)
{
    const Hit hit = geometry_cast(&level->geometry, ROLES_BLOCKING,
                                  &(Cast){pos, {way, 0}, range, probe_radius});
    return hit.shape && !is_footing(hit);
}

static double steer(Vec2 pos, Vec2 vel, double x, double lead)
{
    return clamp(x - pos.x - vel.x * lead, -1, 1);
}

double footing_steer(const Racer *racer, double x)
{
    return steer(racer->body.pos, racer->body.vel, x,
                 racer_is_grounded(racer) ? ground_lead : air_lead);
}

double footing_jump_height(const Tuning *tuning)
{
    return tuning->jump_speed * tuning->jump_speed / (2 * max_real(tuning->grappler.gravity, 1));
}

bool footing_lands(const Level *level, Vec2 pos, Vec2 vel, double x, Vec2 *landing)
{
    const GrapplerTuning *tuning = &level->tuning.grappler;
    for (int step = 0; step < FLIGHT_STEPS; step++) {
        const double push = steer(pos, vel, x, air_lead);
        if (push * vel.x <= 0 || fabs(vel.x) < tuning->max_air_speed)
            vel.x += push * tuning->air_control * flight_step;
        vel.y -= tuning->gravity * flight_step;
        const Cast cast = {pos, vec_unit(vel), vec_length(vel) * flight_step, probe_radius};
        const Hit hit = geometry_cast(&level->geometry, ROLES_MET, &cast);
        if (!hit.shape) {
            pos = vec_along(pos, vel, flight_step);
        } else if (hit.shape->role == ROLE_HAZARD || is_footing(hit)) {
            *landing = vec_along(pos, cast.direction, hit.distance);
            return is_footing(hit);
        } else {
            vel = vec_along(vel, hit.normal, -vec_dot(vel, hit.normal));
            pos = vec_along(pos, vel, flight_step);
        }
    }
    return false;
}
