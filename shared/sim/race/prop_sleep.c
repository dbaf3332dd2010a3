#include "shared/sim/race/prop_sleep.h"

#include "shared/sim/ticks.h"

/* Every prop wakes this often, so that a sleeper notices a change of tuning. */
enum { ROLL_CALL_TICKS = TICK_HZ };

static const double waking_gap = 0.1;
static const double rest_speed = 0.005;
static const double rest_acceleration = 0.005;

static bool is_within(Vec2 a, Vec2 b, double distance)
{
    const Vec2 offset = vec_sub(a, b);
    return vec_dot(offset, offset) <= distance * distance;
}

bool prop_is_at_rest(const Prop *before, const Prop *after)
{
    return is_within(before->pos, after->pos, rest_speed * SUBSTEP_SECONDS) &&
           is_within(before->vel, after->vel, rest_acceleration * SUBSTEP_SECONDS);
}

/* The props that a circle could meet within a tick. */
static PropSet in_reach(const Props *props, const Level *level, Vec2 centre, double radius)
{
    const double reach = radius + (level->tuning.speed_cap + 10) * TICK_SECONDS;
    PropSet found = 0;
    for (int i = 0; i < level->layout.prop_count; i++)
        if (fabs(props->bodies[i].pos.x - centre.x) <= reach + PROP_RADIUS_MAX + waking_gap &&
            is_within(props->bodies[i].pos, centre, reach + level->layout.props[i].radius))
            found |= 1U << i;
    return found;
}

static PropSet near_moving_parts(const Race *race, const Level *level)
{
    PropSet found = 0;
    for (int i = 0; level->moving.count > 0 && i < level->layout.prop_count; i++)
        if (moving_parts_near(&level->moving, race->props.bodies[i].pos,
                              level->layout.props[i].radius + waking_gap))
            found |= 1U << i;
    return found;
}

static PropSet tied_to(const Props *props, PropSet set)
{
    PropSet found = 0;
    for (int i = 0; i < props->tie_count; i++)
        if (tie_ends(&props->ties[i]) & set)
            found |= tie_ends(&props->ties[i]);
    return found;
}

PropSet props_awake(const Race *race, const Level *level)
{
    const Props *props = &race->props;
    const PropSet all = (1U << level->layout.prop_count) - 1;
    if (race->progress.ticks % ROLL_CALL_TICKS == 0)
        return all;
    PropSet awake = (all & ~props->resting) | near_moving_parts(race, level);
    for (const Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++)
        awake |=
            in_reach(props, level, racer->body.pos, RACER_RADIUS) | (all & 1U << racer->rope.held);
    for (PropSet spread = 0; awake != spread && awake != all;) {
        PropSet fresh = awake & ~spread;
        spread = awake;
        awake |= tied_to(props, fresh);
        while (fresh) {
            const PropIndex i = prop_set_pop(&fresh);
            awake |= in_reach(props, level, props->bodies[i].pos, level->layout.props[i].radius);
        }
    }
    return awake;
}
