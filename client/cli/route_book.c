#include "client/cli/route_book.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/courses/routes.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

struct RoutePage {
    RoutePage *next;
    Course *course;
    uv_thread_t thread;
    atomic_bool stop, done;
    Tape tape;
};

static bool keep_searching(void *context, double share)
{
    (void)share;
    const RoutePage *page = context;
    return !page->stop;
}

static void search(void *context)
{
    RoutePage *page = context;
    const Route route = routes_best(page->course, keep_searching, page);
    if (!route.progress.finished && !page->stop)
        log_line("no route found through %s: give the bots --inputs", page->course->name);
    page->tape = route.tape;
    page->done = true;
}

const Tape *route_book_find(RouteBook *book, const Course *course)
{
    for (const RoutePage *page = book->pages; page; page = page->next)
        if (course_hash_equal(page->course->hash, course->hash))
            return page->done ? &page->tape : NULL;
    RoutePage *page = allocate(1, sizeof *page);
    page->next = book->pages;
    page->course = course_retain(course);
    book->pages = page;
    if (uv_thread_create(&page->thread, search, page) != 0)
        abort();
    return NULL;
}

void route_book_close(RouteBook *book)
{
    while (book->pages) {
        RoutePage *page = book->pages;
        book->pages = page->next;
        page->stop = true;
        uv_thread_join(&page->thread);
        tape_destroy(&page->tape);
        course_destroy(page->course);
        free(page);
    }
}
