/* A course in a server's rotation, with the routes that its bots drive. */
#pragma once

#include "server/records/leaderboard_cache.h"
#include "server/replication/file_sender.h"
#include "shared/bot/pilot.h"
#include "shared/course/course.h"

#include <stdatomic.h>

typedef enum { ROUTES_PENDING, ROUTES_READY, ROUTES_NONE } RouteState;
typedef enum { SEARCH_NONE, SEARCH_PAR, SEARCH_ROUTES } RouteSearchKind;

typedef struct {
    Course *course;
    SharedBuffer
        *downloads[DOWNLOAD_KIND_COUNT]; /* what clients can fetch; NULL where there is nothing */
    _Atomic RouteState state;            /* `routes` may be read once this is ROUTES_READY */
    InputTrack routes[SKILL_COUNT];
    _Atomic uint32_t par_ms;    /* 0 while it is not known */
    const CachedCourse *boards; /* from when the lobby adopts it */
    uint32_t record_version;    /* of `boards`, when DOWNLOAD_RECORD was made */
    RouteSearchKind searched;   /* the most that has been begun */
} HostedCourse;

/* Takes the course over. */
HostedCourse *hosted_course_create(Course *course);
void hosted_course_destroy(HostedCourse *hosted);
/* Takes the title and the hints of `twin`, whose course has the same hash, and destroys it. */
void hosted_course_absorb(HostedCourse *hosted, HostedCourse *twin);

/* Slow, and safe on another thread. It gives up after a minute, or once `stop` is set. */
void hosted_course_find_routes(HostedCourse *hosted, const atomic_bool *stop);
/* The same, for a server without bots: it finds only the par. */
void hosted_course_find_par(HostedCourse *hosted, const atomic_bool *stop);
