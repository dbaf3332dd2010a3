/* Sorts a level's doors into the few groups that the solver tells apart. Each channel with a switch
 * is a group, while there is room, and all the other doors make one more. */
#pragma once

#include "shared/sim/devices.h"

enum { DOOR_GROUPS_MAX = 5 };

typedef struct {
    DeviceSet doors[DOOR_GROUPS_MAX];   /* those that are shut at rest */
    DeviceSet openers[DOOR_GROUPS_MAX]; /* their plates and switches */
    int count;
} DoorGroups;

/* `max` is from 1 to DOOR_GROUPS_MAX. */
DoorGroups door_groups_find(const DeviceList *devices, int max);

/* Bit n is set if every door of group n is shut. */
unsigned door_groups_shut(const DoorGroups *groups, const DeviceStates *states);
