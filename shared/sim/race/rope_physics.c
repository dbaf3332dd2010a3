#include "shared/sim/race/rope_physics.h"

#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/ticks.h"

static Vec2 outward_of(const Grappler *body)
{
    return vec_unit(vec_sub(body->pos, body->anchor));
}

/* The limits of the part of the rope beyond its last corner. */
static GrapplerTuning free_part(const Racer *racer, const Tuning *tuning)
{
    GrapplerTuning part = tuning->grappler;
    if (racer->rope.wrap_count > 0) {
        const double wound = rope_wrap_length(racer);
        const double length = racer->body.rope_length;
        part.min_rope = min_real(max_real(part.min_rope - wound, RACER_RADIUS), length);
        part.max_rope = max_real(part.max_rope - wound, length);
    }
    return part;
}

static void steer_along_swing(Grappler *body, const GrapplerTuning *tuning, double move_x)
{
    const Vec2 tangent = vec_left(outward_of(body));
    const Vec2 way = vec_scale(tangent, copysign(1, tangent.x * move_x));
    const double headroom = max_real(tuning->max_air_speed - vec_dot(body->vel, way), 0);
    const double push = fabs(move_x) * tuning->air_control * SUBSTEP_SECONDS;
    body->vel = vec_along(body->vel, way, min_real(push, headroom));
}

static void reel(Grappler *body, const GrapplerTuning *part, double rate)
{
    body->rope_length = clamp(body->rope_length + rate * part->reel_speed * SUBSTEP_SECONDS,
                              part->min_rope, part->max_rope);
}

/* Moves the body without the grappler's rigid rope constraint. */
static void fly_loose(Grappler *body, const GrapplerTuning *part, GrapplerInput input)
{
    body->attached = false;
    grappler_update(body, part, SUBSTEP_SECONDS, input);
    body->attached = true;
}

/* Returns the angle swept while the spring pulled. */
static double swing_on_spring(Grappler *body, const GrapplerTuning *part, GrapplerInput input,
                              const Tuning *tuning)
{
    reel(body, part, input.reel);
    const Vec2 offset = vec_sub(body->pos, body->anchor);
    const double distance = vec_length(offset);
    double swept = 0;
    if (distance > max_real(body->rope_length, RACER_RADIUS)) {
        const Vec2 outward = vec_scale(offset, 1 / distance);
        const double pull = tuning->rope_stiffness * (distance - body->rope_length) +
                            tuning->rope_damping * vec_dot(body->vel, outward);
        body->vel = vec_along(body->vel, outward, -max_real(pull, 0) * SUBSTEP_SECONDS);
        swept = fabs(vec_cross(outward, body->vel)) * SUBSTEP_SECONDS / distance;
    }
    fly_loose(body, part, input);
    return swept;
}

/* swing_gain applies per 1/50 s. This gives it per substep, by a series, as it is near 1. */
static double gain_per_substep(double gain)
{
    const double z = (gain - 1) / (gain + 1);
    const double x = 2 * z * (1 + z * z / 3 + z * z * z * z / 5) * 50 * SUBSTEP_SECONDS;
    return 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)));
}

static void pump(Grappler *body, double gain)
{
    const Vec2 tangent = vec_left(outward_of(body));
    body->vel =
        vec_along(body->vel, tangent, vec_dot(body->vel, tangent) * (gain_per_substep(gain) - 1));
}

void rope_physics_advance(Racer *racer, GrapplerInput input, const Tuning *tuning)
{
    Grappler *body = &racer->body;
    if (!body->attached) {
        grappler_update(body, &tuning->grappler, SUBSTEP_SECONDS, input);
        return;
    }
    const GrapplerTuning part = free_part(racer, tuning);
    if (tuning->tangent_steering != 0 && input.move_x != 0) {
        steer_along_swing(body, &part, input.move_x);
        input.move_x = 0;
    }
    if (racer->rope.held != NO_BODY) { /* body_solver.c does the pulling, on both ends */
        reel(body, &part, input.reel);
        fly_loose(body, &part, input);
        return;
    }
    const double swept = tuning->rope_stiffness > 0
                             ? swing_on_spring(body, &part, input, tuning)
                             : grappler_update(body, &part, SUBSTEP_SECONDS, input);
    if (swept > 0 && tuning->swing_gain != 1)
        pump(body, tuning->swing_gain);
    racer->swept += swept;
}

/* A solid has pushed the racer outside its rope. The winch stalls, and if that is not enough the
 * racer is jammed between the two: the rope never stretches, nor pulls it through. */
static void jam(Grappler *body, const Grappler *before, double distance)
{
    if (distance <= before->rope_length) {
        body->rope_length = distance;
        return;
    }
    body->rope_length = max_real(body->rope_length, before->rope_length);
    if (distance > vec_distance(before->pos, body->anchor)) {
        body->pos = before->pos;
        body->vel = (Vec2){0, 0};
    }
}

/* At rest between a slope and the rope, each deflects gravity's pull in turn, which can add up to a
 * nudge uphill. A retracting rope would keep every one. */
static bool is_creeping(const Grappler *body, const Grappler *before, double gravity)
{
    const double nudge = gravity * SUBSTEP_SECONDS;
    return body->pos.y > before->pos.y && body->rope_length == before->rope_length &&
           vec_dot(body->vel, body->vel) + vec_dot(before->vel, before->vel) < nudge * nudge;
}

static void retract(Racer *racer, const Grappler *before, const Tuning *tuning)
{
    Grappler *body = &racer->body;
    if (is_creeping(body, before, tuning->grappler.gravity)) {
        body->pos = before->pos;
        body->vel = (Vec2){0, 0};
    }
    body->rope_length = clamp(vec_distance(body->pos, body->anchor),
                              free_part(racer, tuning).min_rope, body->rope_length);
}

/* A prop or a partner moves and gives, so nothing jams: what is left over is pulled in by the next
 * substep. */
static void settle_on_body(Grappler *body, const Grappler *before, const Tuning *tuning)
{
    const double distance = vec_distance(body->pos, body->anchor);
    if (tuning->rope_stiffness == 0 && distance > body->rope_length)
        body->rope_length = max_real(body->rope_length, min_real(distance, before->rope_length));
    else if (tuning->retract != 0)
        body->rope_length = clamp(distance, tuning->grappler.min_rope, body->rope_length);
}

inline void rope_physics_settle(Racer *racer, const Grappler *before, const Tuning *tuning)
{
    Grappler *body = &racer->body;
    if (!body->attached)
        return;
    if (racer->rope.held != NO_BODY) {
        settle_on_body(body, before, tuning);
        return;
    }
    const Vec2 offset = vec_sub(body->pos, body->anchor);
    const double squared = vec_dot(offset, offset);
    const double allowed = body->rope_length + 1e-9;
    if (tuning->rope_stiffness == 0 && squared > allowed * allowed)
        jam(body, before, sqrt(squared));
    else if (tuning->retract != 0)
        retract(racer, before, tuning);
}
