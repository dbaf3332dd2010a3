/* The bots' route for each course that a server names. Each is found by a job, so that no
 * connection stalls. */
#pragma once

#include "shared/course/course.h"
#include "shared/platform/job.h"
#include "shared/replay/input_track.h"

typedef struct {
    CourseHash course;
    Job *search;
} RouteCacheEntry;

/* All zero is empty. */
typedef struct {
    RouteCacheEntry *entries;
    size_t count, capacity;
} RouteCache;

/* The first call starts the search, and it returns NULL until that ends. If no route finishes, it
 * returns the best attempt. */
const InputTrack *route_cache_find(RouteCache *cache, const Course *course);
void route_cache_clear(RouteCache *cache);
