#include "shared/sim/race/area_devices.h"

#include "shared/sim/ticks.h"

/* Closes the seams between the shapes of one device. */
static const double seam = 1e-6;

bool zones_tune(Tuning *tuning, const DeviceList *devices, Vec2 pos)
{
    bool found = false;
    for (const Device *zone = devices->items; zone < devices->items + devices->count; zone++) {
        if (zone->kind != DEVICE_ZONE || !device_touches(zone, pos, seam))
            continue;
        for (int i = 0; i < zone->settings.count; i++)
            tuning_set(tuning, zone->settings.keys[i], zone->settings.values[i]);
        found = true;
    }
    return found;
}

Vec2 winds_sum(const DeviceList *devices, Vec2 pos)
{
    Vec2 sum = {0, 0};
    for (const Device *wind = devices->items; wind < devices->items + devices->count; wind++)
        if (wind->kind == DEVICE_WIND && device_touches(wind, pos, seam))
            sum = vec_along(sum, device_direction(wind), wind->parameters[PARAMETER_STRENGTH]);
    return sum;
}

static void add_push(AreaEffects *effects, BodyId body, Vec2 push)
{
    effects->pushes[body] = push;
    effects->pushed |= (uint32_t)(push.x != 0 || push.y != 0) << body;
}

/* Of a zone's tuning, a prop feels only the gravity. */
static Vec2 push_on_prop(PropKind kind, Vec2 pos, const Level *level)
{
    Vec2 push = winds_sum(&level->devices, pos);
    if (kind != PROP_BALLOON && devices_include(&level->devices, DEVICE_ZONE)) {
        Tuning tuning = level->tuning;
        zones_tune(&tuning, &level->devices, pos);
        push.y += level->tuning.grappler.gravity - tuning.grappler.gravity;
    }
    return push;
}

void area_effects_find(AreaEffects *effects, Race *race, const Level *level)
{
    effects->pushed = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        effects->levels[seat] = level;
    const bool has_zones = devices_include(&level->devices, DEVICE_ZONE);
    if (!has_zones && !devices_include(&level->devices, DEVICE_WIND))
        return;
    for (int seat = 0; seat < level_seats(level); seat++) {
        const Vec2 pos = race->racers[seat].body.pos;
        add_push(effects, (BodyId)(FIRST_RACER_BODY + seat), winds_sum(&level->devices, pos));
        if (!has_zones)
            continue;
        effects->zoned[seat] = *level;
        if (zones_tune(&effects->zoned[seat].tuning, &level->devices, pos))
            effects->levels[seat] = &effects->zoned[seat];
    }
    for (PropIndex i = 0; i < level->layout.prop_count; i++)
        add_push(effects, i,
                 push_on_prop(level->layout.props[i].kind, race->props.bodies[i].pos, level));
    race->props.resting &= ~effects->pushed;
}

void area_effects_push(const AreaEffects *effects, Race *race)
{
    for (BodyId body = 0; effects->pushed >> body; body++) {
        if (!(effects->pushed >> body & 1))
            continue;
        Vec2 *vel = body < NO_BODY ? &race->props.bodies[body].vel
                                   : &race->racers[body - FIRST_RACER_BODY].body.vel;
        *vel = vec_along(*vel, effects->pushes[body], SUBSTEP_SECONDS);
    }
}
