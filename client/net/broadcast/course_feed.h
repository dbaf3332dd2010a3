/* Gets a broadcast's courses: a built-in one, one from the disk, or else the broadcast's file. Then
 * come its meta file and its art, for which nothing waits. */
#pragma once

#include "client/net/broadcast/request.h"
#include "client/net/download/course_cache.h"

typedef enum { AIRED_NOTHING, AIRED_COURSE, AIRED_META, AIRED_ART } AiredFile;

/* All zero is ready to use. */
typedef struct {
    CourseCache cache;
    Error trouble; /* why the course that is wanted has not come; or empty */
    bool lacking;  /* it must be fetched */
    Round round;   /* which names it */

    Course *plain, *dressed; /* the course that is shown, and the same with its looks; or NULL */
    CourseHash meta;
    int cosmetic_failures;

    AiredFile asked;
    CourseHash asked_hash;
    double retry_at;
} CourseFeed;

void course_feed_destroy(CourseFeed *feed);

/* A new reference to the round's course, or NULL while it is on its way. */
Course *course_feed_get(CourseFeed *feed, const Round *round);

/* Has the meta file with that hash fetched for `course`, and the art that it names. */
void course_feed_dress(CourseFeed *feed, const Course *course, CourseHash meta);
/* `course`, with whatever has arrived for it. */
const Course *course_feed_shown(const CourseFeed *feed, const Course *course);

/* Returns whether there is something to fetch now. */
bool course_feed_request(CourseFeed *feed, double now, BroadcastRequest *request);
void course_feed_take(CourseFeed *feed, const FetchResult *result, double now);
