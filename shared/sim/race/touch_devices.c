#include "shared/sim/race/touch_devices.h"

#include "shared/sim/ticks.h"

/* A slower prop does not break a crumble, so that a course can leave a rock lying on one. */
static const double breaking_speed = 3;
/* A hook or a tie holds on to what it is this near to. */
static const double hold_gap = 0.02;

static bool is_hooked_by(const Device *device, const Racer *racer)
{
    return racer->body.attached && racer->rope.held == NO_BODY &&
           device_touches(device, racer_hook_point(racer), hold_gap);
}

static bool is_set_off(const Device *device, const Surroundings *around, double least_prop_speed)
{
    for (const Body *body = around->bodies; body < around->bodies + around->body_count; body++) {
        const Racer *racer = body_racer(body, around->race);
        if (racer ? is_hooked_by(device, racer) || body_has_met(body, device)
                  : body_has_met(body, device) &&
                        vec_distance(body->from, body->pos) >= least_prop_speed * TICK_SECONDS)
            return true;
    }
    return false;
}

DeviceState crumble_step(const Device *device, DeviceState state, Surroundings *around)
{
    const uint16_t hold = device_hold_ticks(device);
    if (!state.active) {
        if (hold > 0 && state.timer > 0)
            state.timer--;
        state.active = state.timer == 0 && !device_is_obstructed(device, around);
        return state;
    }
    if (state.timer == 0 && is_set_off(device, around, breaking_speed))
        state.timer = (uint16_t)(device_delay_ticks(device) + 1);
    if (state.timer > 0 && --state.timer == 0)
        return (DeviceState){false, hold > 0 ? hold : 1};
    return state;
}

static bool has_lost_hold(Vec2 point, const Device *crumble, const Geometry *left)
{
    return device_touches(crumble, point, hold_gap) &&
           geometry_is_clear(left, 1 << ROLE_SOLID | 1 << ROLE_ANCHOR, point, hold_gap);
}

void crumble_drop_ropes(const Device *crumble, Race *race, const Level *level, const Geometry *left)
{
    for (Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++)
        if (is_hooked_by(crumble, racer) && has_lost_hold(racer_hook_point(racer), crumble, left))
            racer_lose_rope(racer);
    Props *props = &race->props;
    uint8_t kept = 0;
    for (int i = 0; i < props->tie_count; i++) {
        const Tie tie = props->ties[i];
        if (tie.to != NO_PROP || !has_lost_hold((Vec2){tie.x, tie.y}, crumble, left))
            props->ties[kept++] = tie;
    }
    props->tie_count = kept;
}

/* Brings each body that meets the device up to its speed, and returns whether there was one. */
static bool launch(const Device *device, Surroundings *around)
{
    const double speed = device->parameters[PARAMETER_SPEED];
    bool launched = false;
    for (const Body *body = around->bodies; body < around->bodies + around->body_count; body++) {
        if (!body_has_met(body, device))
            continue;
        const Vec2 way = device_direction(device);
        Vec2 *vel = body_velocity(body, around->race);
        /* A slanting spring is aimed at something, so it forgets how the body came. */
        if (device->kind == DEVICE_SPRING && way.x != 0 && way.y != 0)
            *vel = vec_scale(way, speed);
        const Vec2 across = vec_left(way);
        const double cap = around->level->tuning.speed_cap;
        const double along = min_real(max_real(vec_dot(*vel, way), speed), cap);
        /* The cap takes from the sideways speed, so that a spring always throws as high. */
        const double room = sqrt(cap * cap - along * along);
        *vel = vec_limit(
            vec_along(vec_scale(way, along), across, clamp(vec_dot(*vel, across), -room, room)),
            cap);
        Racer *racer = body_racer(body, around->race);
        if (racer && (device->kind == DEVICE_SPRING || way.y > 0))
            racer_take_off(racer);
        launched = true;
    }
    return launched;
}

DeviceState launcher_step(const Device *device, DeviceState state, Surroundings *around)
{
    return device_flash(state, launch(device, around));
}

DeviceState switch_step(const Device *device, DeviceState state, Surroundings *around)
{
    const uint16_t hold = device_hold_ticks(device);
    if (state.active && hold == 0)
        return state;
    if (is_set_off(device, around, 0))
        return (DeviceState){true, hold};
    if (state.timer > 0)
        state.timer--;
    state.active = state.timer > 0;
    return state;
}

/* A racer whose checkpoint lies within a crumble has time to leave it. */
static bool holds_a_racer(const Device *device, const Race *race, const Level *level)
{
    for (int seat = 0; seat < level_seats(level); seat++)
        if (device_touches(device, race->racers[seat].body.pos, hold_gap))
            return true;
    return false;
}

DeviceStates touch_devices_start(const DeviceStates *before, const Race *race, const Level *level)
{
    DeviceStates states = {0};
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        if ((device->kind == DEVICE_CRUMBLE && !holds_a_racer(device, race, level)) ||
            (device->kind == DEVICE_SWITCH && device_hold_ticks(device) == 0 &&
             device_is_active(before, i)))
            states.active |= (DeviceSet)1 << i;
    }
    return states;
}

ChannelSet switched_channels(const DeviceStates *states, const DeviceList *devices)
{
    ChannelSet channels = 0;
    for (int i = 0; i < devices->count; i++)
        if (devices->items[i].kind == DEVICE_SWITCH && device_is_active(states, i))
            channels |= (ChannelSet)1 << devices->items[i].channel;
    return channels;
}
