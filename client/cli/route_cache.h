/* Routes for whatever courses a server names, found on other threads so that no connection stalls.
 */
#pragma once

#include "shared/course/course.h"
#include "shared/replay/input_track.h"

typedef struct RouteCacheEntry RouteCacheEntry;

/* All zero is an empty book. */
typedef struct {
    RouteCacheEntry *pages;
} RouteCache;

/* NULL while the search, which the first call starts, goes on. The best attempt if it failed. */
const InputTrack *route_cache_find(RouteCache *book, const Course *course);
void route_cache_close(RouteCache *book);
