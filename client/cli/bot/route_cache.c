#include "client/cli/bot/route_cache.h"

#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/platform/log.h"

#include <stdlib.h>

typedef struct {
    Course *course;
    InputTrack track;
} RouteJob;

static bool keep_searching(void *context, double share)
{
    (void)context, (void)share;
    return !*job_cancel_flag();
}

static void search(void *data)
{
    RouteJob *job = data;
    const Route route = kept_routes_best(job->course, keep_searching, NULL);
    if (!route.progress.finished && !*job_cancel_flag())
        log_line("no route found through %s: give the bots --inputs", job->course->name);
    job->track = route.track;
}

static void clear_job(void *data)
{
    RouteJob *job = data;
    input_track_destroy(&job->track);
    course_release(job->course);
}

const InputTrack *route_cache_find(RouteCache *cache, const Course *course)
{
    static const JobKind kind = {.work = search, .clear = clear_job};
    for (size_t i = 0; i < cache->count; i++) {
        if (course_hash_equal(cache->entries[i].course, course->hash)) {
            const RouteJob *job = job_result(cache->entries[i].search);
            return job ? &job->track : NULL;
        }
    }
    RouteJob *job = allocate(1, sizeof *job);
    job->course = course_retain(course);
    cache->entries =
        reserve(cache->entries, &cache->capacity, cache->count + 1, sizeof *cache->entries);
    cache->entries[cache->count++] = (RouteCacheEntry){course->hash, job_start(&kind, job)};
    return NULL;
}

void route_cache_clear(RouteCache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        job_cancel(cache->entries[i].search);
        job_wait(cache->entries[i].search);
        job_release(&cache->entries[i].search);
    }
    free(cache->entries);
    *cache = (RouteCache){0};
}
