#include "shared/sim/race/rope_tie.h"

#include "shared/sim/race/rope_wrap.h"

#include <stddef.h>

static const double arms_reach = 0.3;

static PropIndex prop_in_reach(const Racer *racer, const Props *props, const PropLayout *layout)
{
    PropIndex nearest = NO_PROP;
    double least = RACER_RADIUS + arms_reach;
    for (PropIndex i = 0; i < layout->prop_count; i++) {
        const double distance =
            vec_distance(props->bodies[i].pos, racer->body.pos) - layout->props[i].radius;
        if (i != racer->rope.held && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static Hit solid_in_reach(Vec2 pos, const Geometry *geometry)
{
    Hit nearest = {.distance = RACER_RADIUS + arms_reach};
    const Bounds area = bounds_around(pos, nearest.distance);
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, 1 << ROLE_SOLID, area, &cursor));) {
        const Hit touch = shape_nearest(shape, pos);
        if (!shape->move && touch.distance < nearest.distance)
            nearest = touch;
    }
    return nearest;
}

static Tie tie_to_point(PropIndex prop, Vec2 point)
{
    return (Tie){prop, NO_PROP, (float)point.x, (float)point.y, 0};
}

static bool find_ends(const Racer *racer, const Props *props, const Level *level, Tie *tie)
{
    const Rope *rope = &racer->rope;
    const PropIndex touched = prop_in_reach(racer, props, &level->layout);
    if (rope->held == NO_BODY) {
        *tie = tie_to_point(touched, racer_hook_point(racer));
        return touched != NO_PROP;
    }
    if (touched != NO_PROP) {
        *tie = (Tie){.from = rope->held, .to = touched};
        return true;
    }
    const Hit solid = solid_in_reach(racer->body.pos, &level->geometry);
    *tie = tie_to_point(rope->held, solid.point);
    return solid.shape != NULL;
}

static bool make_room(Props *props, const PropLayout *layout)
{
    if (props->tie_count < TIES_MAX)
        return true;
    if (layout->tie_count == TIES_MAX)
        return false;
    props->resting &= ~tie_ends(&props->ties[layout->tie_count]);
    props->tie_count--;
    for (int i = layout->tie_count; i < props->tie_count; i++)
        props->ties[i] = props->ties[i + 1];
    return true;
}

void tie_off(Racer *racer, Props *props, const Level *level)
{
    Tie tie;
    if (!racer->body.attached || racer->rope.held >= FIRST_RACER_BODY || racer->rope.part != 0 ||
        !find_ends(racer, props, level, &tie) || !make_room(props, &level->layout))
        return;
    const double rope = racer->body.rope_length + rope_wrap_length(racer);
    tie.length = (float)(max_real(rope, tie_span(&tie, props)) + TIE_MARGIN);
    props->ties[props->tie_count++] = tie;
    racer_lose_rope(racer);
}
