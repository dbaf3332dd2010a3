#include "shared/bot/door_groups.h"

static DeviceSet find_on(const DeviceList *devices, DeviceKind kind, ChannelSet channels)
{
    DeviceSet set = 0;
    for (int i = 0; i < devices->count; i++) {
        const Device *device = &devices->items[i];
        if (device->kind == kind && (channels >> device->channel & 1) &&
            device->parameters[PARAMETER_INVERTED] == 0)
            set |= (DeviceSet)1 << i;
    }
    return set;
}

static void add_group(DoorGroups *groups, const DeviceList *devices, ChannelSet channels)
{
    const DeviceSet doors = find_on(devices, DEVICE_DOOR, channels);
    if (doors == 0)
        return;
    ChannelSet with_doors = 0;
    for (int i = 0; i < devices->count; i++)
        with_doors |= (ChannelSet)(doors >> i & 1) << devices->items[i].channel;
    groups->doors[groups->count] = doors;
    groups->openers[groups->count++] =
        find_on(devices, DEVICE_PLATE, channels) | find_on(devices, DEVICE_SWITCH, with_doors);
}

DoorGroups door_groups_find(const DeviceList *devices, int max)
{
    DoorGroups groups = {0};
    ChannelSet left = ~(ChannelSet)0;
    for (int i = 0; i < devices->count && groups.count < max - 1; i++) {
        const ChannelSet channel = (ChannelSet)1 << devices->items[i].channel;
        if (devices->items[i].kind == DEVICE_SWITCH && (left & channel)) {
            add_group(&groups, devices, channel);
            left &= ~channel;
        }
    }
    add_group(&groups, devices, left);
    return groups;
}

unsigned door_groups_shut(const DoorGroups *groups, const DeviceStates *states)
{
    unsigned shut = 0;
    for (int i = 0; i < groups->count; i++)
        shut |= (unsigned)((groups->doors[i] & ~states->active) == 0) << i;
    return shut;
}
