#include "shared/sim/devices.h"

#include "shared/sim/ticks.h"
#include "shared/sim/trig.h"

const DeviceParameterInfo device_parameters[PARAMETER_COUNT] = {
    [PARAMETER_WEIGHT] = {"weight", 1000, false},
    [PARAMETER_HOLD] = {"hold", 120, false},
    [PARAMETER_INVERTED] = {"inverted", 1, true},
    [PARAMETER_DELAY] = {"delay", 120, false},
    [PARAMETER_SPEED] = {"speed", 200, false},
    [PARAMETER_DIRECTION] = {"direction", 360, false},
    [PARAMETER_STRENGTH] = {"strength", 200, false},
};

/* A door is slick, so that no hook or tie is left holding on to one that has gone. */
const DeviceKindInfo device_kinds[DEVICE_KIND_COUNT] = {
    [DEVICE_PLATE] = {"plate", 1 << PARAMETER_WEIGHT, ROLE_SLICK, .tangible = false},
    [DEVICE_DOOR] = {"door", 1 << PARAMETER_HOLD | 1 << PARAMETER_INVERTED, ROLE_SLICK,
                     .tangible = true},
    [DEVICE_CRUMBLE] = {"crumble", 1 << PARAMETER_DELAY | 1 << PARAMETER_HOLD, ROLE_SOLID, true,
                        .defaults = {[PARAMETER_DELAY] = 0.5}},
    [DEVICE_SPRING] = {"spring", 1 << PARAMETER_SPEED | 1 << PARAMETER_DIRECTION, ROLE_SLICK, false,
                       .defaults = {[PARAMETER_SPEED] = 24, [PARAMETER_DIRECTION] = 90}},
    [DEVICE_BOOSTER] = {"booster", 1 << PARAMETER_SPEED | 1 << PARAMETER_DIRECTION, ROLE_SLICK,
                        false, .defaults = {[PARAMETER_SPEED] = 28, [PARAMETER_DIRECTION] = 360}},
    [DEVICE_WIND] = {"wind", 1 << PARAMETER_STRENGTH | 1 << PARAMETER_DIRECTION, ROLE_SLICK, false,
                     .defaults = {[PARAMETER_STRENGTH] = 45, [PARAMETER_DIRECTION] = 360}},
    [DEVICE_SWITCH] = {"switch", 1 << PARAMETER_HOLD, ROLE_SLICK, .tangible = false},
    [DEVICE_PORTAL] = {"portal", 1 << PARAMETER_DIRECTION, ROLE_SLICK, .tangible = false},
    [DEVICE_ZONE] = {"zone", 0, ROLE_SLICK, .tangible = false},
};

uint16_t device_hold_ticks(const Device *device)
{
    return (uint16_t)floor(device->parameters[PARAMETER_HOLD] * TICK_HZ + 0.5);
}

uint16_t device_delay_ticks(const Device *device)
{
    return (uint16_t)floor(device->parameters[PARAMETER_DELAY] * TICK_HZ + 0.5);
}

Vec2 device_direction(const Device *device)
{
    return trig_direction_degrees(device->parameters[PARAMETER_DIRECTION]);
}

const Device *device_other_portal(const DeviceList *devices, const Device *portal)
{
    const Device *other = NULL;
    int count = 0;
    for (const Device *each = devices->items; each < devices->items + devices->count; each++)
        if (each->kind == DEVICE_PORTAL && each->channel == portal->channel && each != portal) {
            other = each;
            count++;
        }
    return count == 1 ? other : NULL;
}

bool device_touches(const Device *device, Vec2 centre, double radius)
{
    return bounds_overlap(device->bounds, bounds_around(centre, radius)) &&
           !geometry_is_clear(&device->geometry, ROLES_ALL, centre, radius);
}

char device_letter(const Device *device)
{
    static const char letters[DEVICES_MAX + 1] =
        "ABCDEFGHJKLMNPQRSTUVWXYZabdefghnijkmpqrtuy23456789#%*+=?@^~!cvwz";
    return letters[device->channel];
}

uint16_t device_longest_timer(const Device *device)
{
    const uint16_t hold = device_hold_ticks(device), delay = device_delay_ticks(device);
    switch (device->kind) {
    case DEVICE_CRUMBLE:
        return (uint16_t)(1 + (hold > delay ? hold : delay));
    case DEVICE_SPRING:
    case DEVICE_BOOSTER:
    case DEVICE_PORTAL:
        return DEVICE_FLASH_TICKS;
    default:
        return hold;
    }
}

/* A count for each 32 devices. */
static void serialize_active(DeviceSet *active, int count, StateStream *stream)
{
    DeviceSet whole = 0;
    for (int first = 0; first < count; first += 32) {
        uint32_t word = (uint32_t)(*active >> first);
        stream_count(stream, &word, count - first >= 32 ? UINT32_MAX : (1U << (count - first)) - 1);
        whole |= (DeviceSet)word << first;
    }
    if (stream->mode == STREAM_READ)
        *active = whole;
}

void devices_serialize(DeviceStates *states, const DeviceList *devices, StateStream *stream)
{
    if (devices->count == 0)
        return;
    serialize_active(&states->active, devices->count, stream);
    for (int i = 0; i < devices->count; i++) {
        const uint16_t longest = device_longest_timer(&devices->items[i]);
        if (longest == 0)
            continue;
        uint32_t timer = states->timers[i];
        stream_count(stream, &timer, longest);
        if (stream->mode == STREAM_READ)
            states->timers[i] = (uint16_t)timer;
    }
}
