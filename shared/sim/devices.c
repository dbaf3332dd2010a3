#include "shared/sim/devices.h"

#include "shared/sim/ticks.h"

const DeviceParameterInfo device_parameters[PARAMETER_COUNT] = {
    [PARAMETER_WEIGHT] = {"weight", 1000, false},
    [PARAMETER_HOLD] = {"hold", 120, false},
    [PARAMETER_INVERTED] = {"inverted", 1, true},
};

/* A door is slick, so that no hook or tie is left holding on to one that has gone. */
const DeviceKindInfo device_kinds[DEVICE_KIND_COUNT] = {
    [DEVICE_PLATE] = {"plate", 1 << PARAMETER_WEIGHT, ROLE_SLICK, false},
    [DEVICE_DOOR] = {"door", 1 << PARAMETER_HOLD | 1 << PARAMETER_INVERTED, ROLE_SLICK, true},
};

uint16_t device_hold_ticks(const Device *device)
{
    return (uint16_t)floor(device->parameters[PARAMETER_HOLD] * TICK_HZ + 0.5);
}

bool device_touches(const Device *device, Vec2 centre, double radius)
{
    return bounds_overlap(device->bounds, bounds_around(centre, radius)) &&
           !geometry_is_clear(&device->geometry, ROLES_ALL, centre, radius);
}

char device_letter(const Device *device)
{
    static const char letters[DEVICES_MAX + 1] = "ABCDEFGHJKLMNPQRSTUVWXYZabdefghn";
    return letters[device->channel];
}

void devices_serialize(DeviceStates *states, const DeviceList *devices, StateStream *stream)
{
    if (devices->count == 0)
        return;
    stream_count(stream, &states->active, UINT32_MAX >> (DEVICES_MAX - devices->count));
    for (int i = 0; i < devices->count; i++) {
        const uint16_t longest = device_hold_ticks(&devices->items[i]);
        if (longest == 0)
            continue;
        uint32_t timer = states->timers[i];
        stream_count(stream, &timer, longest);
        if (stream->mode == STREAM_READ)
            states->timers[i] = (uint16_t)timer;
    }
}
