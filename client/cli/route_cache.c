#include "client/cli/route_cache.h"

#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/platform/log.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

struct RouteCacheEntry {
    RouteCacheEntry *next;
    Course *course;
    uv_thread_t thread;
    atomic_bool stop, done;
    InputTrack track;
};

static bool keep_searching(void *context, double share)
{
    (void)share;
    const RouteCacheEntry *page = context;
    return !page->stop;
}

static void search(void *context)
{
    RouteCacheEntry *page = context;
    const Route route = kept_routes_best(page->course, keep_searching, page);
    if (!route.progress.finished && !page->stop)
        log_line("no route found through %s: give the bots --inputs", page->course->name);
    page->track = route.track;
    page->done = true;
}

const InputTrack *route_cache_find(RouteCache *book, const Course *course)
{
    for (const RouteCacheEntry *page = book->pages; page; page = page->next)
        if (course_hash_equal(page->course->hash, course->hash))
            return page->done ? &page->track : NULL;
    RouteCacheEntry *page = allocate(1, sizeof *page);
    page->next = book->pages;
    page->course = course_retain(course);
    book->pages = page;
    if (uv_thread_create(&page->thread, search, page) != 0)
        abort();
    return NULL;
}

void route_cache_close(RouteCache *book)
{
    while (book->pages) {
        RouteCacheEntry *page = book->pages;
        book->pages = page->next;
        page->stop = true;
        uv_thread_join(&page->thread);
        input_track_destroy(&page->track);
        course_release(page->course);
        free(page);
    }
}
