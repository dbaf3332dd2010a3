/* The rooms that settings ask for, with their courses loaded. Loading one waits for the disk, and
 * is safe on another thread. */
#pragma once

#include "server/room/plan.h"
#include "server/settings.h"

typedef struct {
    char name[NAME_SIZE];
    RoomMode mode;
    RoomPlan plan;
    const char *sources[WORDS_MAX]; /* of the rotation, as the settings give them */
} ProgrammeRoom;

typedef struct {
    ProgrammeRoom rooms[ROOMS_MAX];
    size_t room_count;
    Track **tracks; /* owned, and each only once */
    size_t track_count, track_capacity;
} Programme;

/* Call programme_clear whether or not it succeeds. */
bool programme_load(Programme *programme, const Settings *settings, Error *error);
void programme_clear(Programme *programme);

/* On stdout, as sections of a configuration. */
void programme_print(const Programme *programme);

/* The one of `tracks` that has the name and the hash of `course`, or NULL. */
Track *programme_match(Track *const *tracks, size_t count, const Course *course);
