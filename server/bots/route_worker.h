/* Solves the hosted courses in the background, one at a time, for their pars and bots' routes. */
#pragma once

#include "server/room/room_manager.h"
#include "shared/platform/job.h"

/* Set `room_manager`, and leave the rest zero. */
typedef struct {
    RoomManager *room_manager;
    Job *job; /* the search under way, or NULL */
} RouteWorker;

/* Takes a finished search's routes, and starts the next search that is needed. Call it when a job
 * may have ended, and when the rooms' courses or bots may have changed. It never waits. */
void route_worker_update(RouteWorker *worker);
/* Cancels the search under way, and waits for it to give up. */
void route_worker_stop(RouteWorker *worker);
