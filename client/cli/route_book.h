/* Routes for whatever courses a server names, found on other threads so that no connection stalls.
 */
#pragma once

#include "shared/files/course.h"
#include "shared/pilot/tape.h"

typedef struct RoutePage RoutePage;

/* All zero is an empty book. */
typedef struct {
    RoutePage *pages;
} RouteBook;

/* NULL while the search, which the first call starts, goes on. The best attempt if it failed. */
const Tape *route_book_find(RouteBook *book, const Course *course);
void route_book_close(RouteBook *book);
