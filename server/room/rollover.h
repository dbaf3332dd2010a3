/* The rollover: when the UTC date changes, the rooms that play "daily" get the new day's course.
 * Like any change of configuration, it cuts no run short. */
#pragma once

#include "server/room/room_manager.h"
#include "shared/platform/job.h"

/* All zero is ready to use. */
typedef struct {
    Job *job;          /* generating a day's course, or NULL */
    int64_t last_date; /* when the rooms were last looked at */
} Rollover;

/* `date` is in seconds since 1970 UTC. It never waits. */
void rollover_update(Rollover *rollover, RoomManager *room_manager, int64_t date);
bool rollover_is_idle(const Rollover *rollover);
void rollover_stop(Rollover *rollover);
