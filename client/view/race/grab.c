#include "client/view/race/grab.h"

#include "shared/sim/prop_motion.h"
#include "shared/sim/ticks.h"

static const double end_radius = 0.3, easy_reach = 0.9;

static Vec2 fixed_end(const Tie *tie)
{
    return (Vec2){tie->x, tie->y};
}

Outline grab_outline(Grab grab, const Racer *racer, const Level *level)
{
    const Props *props = &racer->props;
    if (grab.kind == GRAB_RACER)
        return (Outline){racer->body.pos, RACER_RADIUS};
    if (grab.kind == GRAB_PROP)
        return (Outline){props->bodies[grab.index].pos, level->layout.props[grab.index].radius};
    if (grab.kind == GRAB_TIE && grab.index < props->tie_count &&
        props->ties[grab.index].to == NO_PROP)
        return (Outline){fixed_end(&props->ties[grab.index]), end_radius};
    if (grab.kind == GRAB_HOOK && racer->body.attached && racer->rope.prop == NO_PROP) {
        const bool wrapped = racer->rope.wrap_count > 0;
        return (Outline){wrapped ? racer->rope.wraps[0].pivot : racer->body.anchor, end_radius};
    }
    return (Outline){0};
}

Grab grab_at(const Racer *racer, const Level *level, Vec2 point)
{
    const uint8_t counts[] = {[GRAB_RACER] = 1,
                              [GRAB_PROP] = level->layout.prop_count,
                              [GRAB_HOOK] = 1,
                              [GRAB_TIE] = racer->props.tie_count};
    Grab nearest = {0};
    double least = easy_reach;
    for (Grab grab = {GRAB_RACER, 0}; grab.kind <= GRAB_TIE; grab.kind++) {
        for (grab.index = 0; grab.index < counts[grab.kind]; grab.index++) {
            const Outline outline = grab_outline(grab, racer, level);
            const double gap = vec_distance(point, outline.centre) - outline.radius;
            if (outline.radius > 0 && gap < least) {
                least = gap;
                nearest = grab;
            }
        }
    }
    return nearest;
}

/* A rope's end runs only a little ahead of what it tows, which may be stuck. */
static Vec2 tow(Vec2 end, Vec2 target, Vec2 load, double length, const Level *level)
{
    const double lead = 0.2;
    const Vec2 wanted = vec_add(end, vec_limit(vec_sub(target, end), 2 * lead));
    const double farthest = greater(length + lead, vec_distance(end, load));
    const Vec2 allowed = vec_add(load, vec_limit(vec_sub(wanted, load), farthest));
    Nearby nearby;
    nearby_gather(&nearby, &level->geometry, bounds_around(end, 1));
    mover_move(&(Mover){&end, &(Vec2){0, 0}, 0.1, 0}, &nearby, allowed);
    return end;
}

static void pull_tie(Tie *tie, Props *props, const Level *level, Vec2 target)
{
    const Vec2 end = tow(fixed_end(tie), target, props->bodies[tie->from].pos, tie->length, level);
    tie->x = (float)end.x;
    tie->y = (float)end.y;
    props->resting &= ~tie_ends(tie);
}

/* Beyond a corner the rope keeps its length, and only turns about that corner. */
static void pull_hook(Racer *racer, const Level *level, Vec2 target)
{
    Grappler *body = &racer->body;
    Rope *rope = &racer->rope;
    if (rope->wrap_count == 0) {
        const double stretch = level->tuning.rope_stiffness > 0 ? 3 : 0;
        body->anchor = tow(body->anchor, target, body->pos, body->rope_length + stretch, level);
        return;
    }
    const Vec2 corner = rope->wrap_count > 1 ? rope->wraps[1].pivot : body->anchor;
    Vec2 *hook = &rope->wraps[0].pivot;
    const Vec2 way = vec_unit(vec_sub(target, corner));
    *hook = tow(*hook, vec_along(corner, way, vec_distance(*hook, corner)), corner, 0, level);
}

void grab_pull(Grab grab, Racer *racer, const Level *level, Vec2 target)
{
    if (grab_outline(grab, racer, level).radius == 0)
        return;
    if (grab.kind == GRAB_RACER)
        racer->body.vel = vec_scale(vec_sub(target, racer->body.pos), 0.25 * TICK_HZ);
    else if (grab.kind == GRAB_PROP)
        props_drag(&racer->props, level, grab.index, target);
    else if (grab.kind == GRAB_TIE)
        pull_tie(&racer->props.ties[grab.index], &racer->props, level, target);
    else
        pull_hook(racer, level, target);
}
