/* Finds the pars and the bots' routes of a lobby's tracks, one at a time, on another thread. */
#pragma once

#include "server/room/room_manager.h"

#include <uv.h>

/* Set the first two, and leave the rest zero. */
typedef struct {
    uv_loop_t *uv;
    RoomManager *room_manager;
    atomic_bool stop; /* ends it for good */
    uv_work_t work;
    HostedCourse *hosted; /* NULL while it rests */
    bool for_bots;
} RouteWorker;

/* Whenever the lobby may have new tracks. */
void route_worker_resume(RouteWorker *search);
