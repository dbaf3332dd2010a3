/* The rooms that settings ask for, with their courses loaded. Loading them waits for the disk, and
 * is safe on another thread. */
#pragma once

#include "server/room/room_state.h"
#include "server/settings.h"

typedef struct {
    char name[NAME_SIZE];
    RoomMode mode;
    RoomConfig config;
    const char *sources[STRING_LIST_MAX]; /* of the rotation, as the settings give them */
} RoomSpec;

typedef struct {
    RoomSpec rooms[ROOMS_MAX];
    size_t room_count;
    HostedCourse **hosted_courses; /* owned, and each only once */
    size_t hosted_count, hosted_capacity;
} RoomSet;

/* Call room_set_clear whether or not it succeeds. */
bool room_set_load(RoomSet *room_set, const ServerSettings *settings, Error *error);
void room_set_clear(RoomSet *room_set);
