#include "shared/bot/pruned_level.h"

#include "shared/sim/race/hook.h"

static const double slack = 1;

static PropSet within_reach(const Race *race, const Level *level, double seconds)
{
    const double hook = race->racers[0].body.attached ? 0 : hook_reach(&level->tuning);
    PropSet set = 1U << race->racers[0].rope.held;
    for (PropIndex i = 0; i < level->layout.prop_count; i++) {
        const Prop *prop = &race->props.bodies[i];
        const double travel = vec_distance(prop->vel, race->racers[0].body.vel) * seconds;
        if (vec_distance(prop->pos, race->racers[0].body.pos) <
            max_real(hook, travel) + level->layout.props[i].radius + RACER_RADIUS + slack)
            set |= 1U << i;
    }
    return set;
}

/* Those that may press a plate, or keep a door from shutting, however far off they are. */
static PropSet at_devices(const Props *props, const Level *level)
{
    PropSet set = 0;
    for (int i = 0; i < level->devices.count; i++)
        for (PropIndex prop = 0; prop < level->layout.prop_count; prop++)
            if (device_touches(&level->devices.items[i], props->bodies[prop].pos,
                               level->layout.props[prop].radius + slack))
                set |= 1U << prop;
    return set;
}

/* Adds the props that are tied to those in the set, or touch them, and so on. */
static PropSet with_connected(PropSet set, const Props *props, const PropLayout *layout)
{
    for (PropSet before = 0; set != before;) {
        before = set;
        for (int i = 0; i < props->tie_count; i++) {
            const Tie *tie = &props->ties[i];
            const PropSet ends = 1U << tie->from | 1U << tie->to;
            if (tie->to != NO_PROP && set & ends)
                set |= ends;
        }
        for (int i = 0; i < layout->prop_count; i++)
            for (int j = 0; set >> i & 1 && j < layout->prop_count; j++)
                if (vec_distance(props->bodies[i].pos, props->bodies[j].pos) <
                    layout->props[i].radius + layout->props[j].radius + slack)
                    set |= 1U << j;
    }
    return set;
}

Level pruned_level(Race *race, const Level *level, double seconds)
{
    if (level_seats(level) > 1)
        return *level;
    const Props all = race->props;
    const PropSet kept = with_connected(
        within_reach(race, level, seconds) | at_devices(&all, level), &all, &level->layout);
    Level pruned = *level;
    PropLayout *layout = &pruned.layout;
    layout->prop_count = 0;
    layout->tie_count = 0;
    PropIndex renumbered[PROPS_MAX + 1] = {[NO_PROP] = NO_PROP};
    for (PropIndex i = 0; i < level->layout.prop_count; i++) {
        if (!(kept >> i & 1))
            continue;
        renumbered[i] = layout->prop_count++;
        layout->props[renumbered[i]] = level->layout.props[i];
        race->props.bodies[renumbered[i]] = all.bodies[i];
    }
    race->racers[0].rope.held = renumbered[race->racers[0].rope.held];
    race->props.resting = 0;
    race->props.tie_count = 0;
    for (int i = 0; i < all.tie_count; i++) {
        const Tie *tie = &all.ties[i];
        if (kept >> tie->from & 1)
            race->props.ties[race->props.tie_count++] =
                (Tie){renumbered[tie->from], renumbered[tie->to], tie->x, tie->y, tie->length};
    }
    return pruned;
}
