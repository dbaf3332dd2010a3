/* The client's course cache: courses in memory, the built-in ones, and those saved on disk after a
 * download. Sessions on one thread can share a cache. Its courses are never changed. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/course/course.h"
#include "shared/platform/file_system.h"
#include "shared/platform/job.h"

enum { LOADED_COURSES_MAX = 4, CACHED_COURSES_MAX = 200 };

typedef struct {
    bool used;
    CourseHash hash;
    Job *load;      /* while it is being read or parsed */
    Course *course; /* NULL while it is loading, or if it must be downloaded */
} CourseCacheEntry;

/* All zero is empty. */
typedef struct {
    CourseCacheEntry entries[LOADED_COURSES_MAX];
    uint32_t added;
} CourseCache;

typedef enum {
    CACHE_HIT,
    CACHE_LOADING, /* ask again later */
    CACHE_MISS,
    CACHE_INVALID, /* the bytes that were added are not that course */
} CacheOutcome;

void course_cache_clear(CourseCache *cache);

/* Looks for the round's course, and never blocks. CACHE_HIT sets `course` to a new reference, and
 * CACHE_INVALID sets `error`. */
CacheOutcome course_cache_find(CourseCache *cache, const Round *round, Course **course,
                               Error *error);
/* Takes over a download of the round's course. course_cache_find tells what comes of it. */
void course_cache_add(CourseCache *cache, const Round *round, Bytes bytes);
