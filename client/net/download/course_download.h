/* Gets each round's course, from the cache or else from the server, and then its hints. */
#pragma once

#include "client/net/download/course_cache.h"
#include "client/net/download/download.h"

/* All zero has a cache of its own, and fetches no hints. */
typedef struct {
    Course *given; /* a reference to a course that is used whenever its hash matches, or NULL */
    CourseCache *shared; /* used in place of `own`, unless it is NULL */
    CourseCache own;
    bool wants_hints;
    /* The server's hints are kept here, since others may be using the course. NULL for none. */
    Hints *hints;
    CourseHash hints_course;
} CourseDownload;

void course_download_destroy(CourseDownload *loader);

/* Call it until it sets `course` to a new reference. Fails if the server sent a false course. */
bool course_download_poll(CourseDownload *loader, Downloads *downloads, const Round *round,
                          Course **course, Error *error);
/* Takes over a finished DOWNLOAD_COURSE or DOWNLOAD_HINTS. */
void course_download_receive(CourseDownload *loader, const Round *round, DownloadId id,
                             Bytes bytes);

/* The server's hints for that course, or NULL. */
const Hints *course_download_hints(const CourseDownload *loader, CourseHash course);
