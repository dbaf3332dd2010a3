/* A course in a server's rotation, with the routes that its bots drive. */
#pragma once

#include "server/records/leaderboard_cache.h"
#include "server/room/parcel.h"
#include "shared/files/course.h"
#include "shared/pilot/pilot.h"

#include <stdatomic.h>

typedef enum { ROUTES_PENDING, ROUTES_READY, ROUTES_NONE } RouteState;
typedef enum { SEARCH_NONE, SEARCH_PAR, SEARCH_ROUTES } Search;

typedef struct {
    Course *course;
    Parcel *parcels[PARCEL_KIND_COUNT]; /* what clients can fetch; NULL where there is nothing */
    _Atomic RouteState state;           /* `routes` may be read once this is ROUTES_READY */
    Tape routes[SKILL_COUNT];
    _Atomic uint32_t par_ms;    /* 0 while it is not known */
    const CachedCourse *boards; /* from when the lobby adopts it */
    uint32_t record_version;    /* of `boards`, when PARCEL_RECORD was made */
    Search searched;            /* the most that has been begun */
} Track;

/* Takes the course over. */
Track *track_create(Course *course);
void track_destroy(Track *track);
/* Takes the title and the hints of `twin`, whose course has the same hash, and destroys it. */
void track_absorb(Track *track, Track *twin);

/* Slow, and safe on another thread. It gives up after a minute, or once `stop` is set. */
void track_find_routes(Track *track, const atomic_bool *stop);
/* The same, for a server without bots: it finds only the par. */
void track_find_par(Track *track, const atomic_bool *stop);
