#include "shared/sim/hook.h"

#include <stddef.h>

/* An anchor may be set this deep in the girder that carries it. */
static const double anchor_inset = 0.55;

static bool in_sight(const Geometry *geometry, Vec2 from, Vec2 offset, double distance)
{
    const Cast ray = {from, vec_unit(offset), greater(distance - anchor_inset, 0), 0};
    return geometry_cast(geometry, ROLES_BLOCKING, &ray).shape == NULL;
}

HookTarget hook_target(const Racer *racer, Input input, const Level *level)
{
    const Geometry *geometry = &level->geometry;
    const double range = lesser(level->tuning.hook_range, level->tuning.grappler.max_rope);
    const bool aimed = input.buttons & BUTTON_AIM;
    const Vec2 aim = aimed ? input_aim_direction(input) : (Vec2){0, 0};
    const Vec2 pos = racer->body.pos;
    const Bounds area = bounds_around(pos, range);

    HookTarget best = {0};
    double best_cost = 0;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, 1 << ROLE_ANCHOR, area, &cursor));) {
        const Vec2 offset = vec_sub(shape->corners[0].pos, pos);
        const double distance = vec_length(offset);
        const double cost = aimed ? -vec_dot(aim, vec_unit(offset)) : distance;
        if (distance <= range && (!best.found || cost < best_cost) &&
            in_sight(geometry, pos, offset, distance)) {
            best = (HookTarget){true, shape->corners[0].pos};
            best_cost = cost;
        }
    }
    return best;
}

void hook_update(Racer *racer, Input input, const Level *level)
{
    const Tuning *tuning = &level->tuning;
    const bool held = input.buttons & BUTTON_GRAPPLE;
    if (held == racer->body.attached)
        return;
    if (held) {
        const HookTarget target = hook_target(racer, input, level);
        if (target.found)
            grappler_attach(&racer->body, &tuning->grappler, target.point);
        return;
    }
    const double earned = lesser(racer->swept / (tuning->boost_angle * DEGREE), 1);
    grappler_release(&racer->body, &tuning->grappler, earned);
    racer->swept = 0;
}

void hook_yield(Racer *racer, const Tuning *tuning)
{
    Grappler *body = &racer->body;
    if (!body->attached)
        return;
    const Vec2 offset = vec_sub(body->pos, body->anchor);
    const double allowed = body->rope_length + 1e-9;
    if (vec_dot(offset, offset) > allowed * allowed)
        body->rope_length = lesser(vec_length(offset), tuning->grappler.max_rope);
}
