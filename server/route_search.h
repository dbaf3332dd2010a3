/* Finds the pars and the bots' routes of a lobby's tracks, one at a time, on another thread. */
#pragma once

#include "server/lobby.h"

#include <uv.h>

/* Set the first two, and leave the rest zero. */
typedef struct {
    uv_loop_t *uv;
    Lobby *lobby;
    atomic_bool stop; /* ends it for good */
    uv_work_t work;
    Track *track; /* NULL while it rests */
    bool for_bots;
} RouteSearch;

/* Whenever the lobby may have new tracks. */
void route_search_resume(RouteSearch *search);
