#include "client/net/broadcast/course_feed.h"

#include "shared/course/art/art.h"
#include "shared/course/level_writer.h"
#include "shared/course/meta.h"

#include <stdlib.h>
#include <string.h>

enum { RETRY_SECONDS = 2, COSMETIC_TRIES_MAX = 3 };

void course_feed_destroy(CourseFeed *feed)
{
    course_cache_clear(&feed->cache);
    course_release(feed->plain);
    course_release(feed->dressed);
}

static void note_trouble(CourseFeed *feed, const Error *error)
{
    error_set_code(&feed->trouble, error->code, "the course \"%s\" cannot be loaded: %s",
                   feed->round.course, error->text);
}

Course *course_feed_get(CourseFeed *feed, const Round *round)
{
    Course *course = NULL;
    Error error;
    const CacheOutcome outcome = course_cache_find(&feed->cache, round, &course, &error);
    feed->round = *round;
    feed->lacking = outcome == CACHE_MISS;
    if (outcome == CACHE_INVALID)
        note_trouble(feed, &error);
    else if (outcome == CACHE_HIT)
        feed->trouble = (Error){0};
    return course;
}

void course_feed_dress(CourseFeed *feed, const Course *course, CourseHash meta)
{
    if (feed->plain && course_hash_equal(feed->plain->hash, course->hash) &&
        course_hash_equal(feed->meta, meta))
        return;
    course_release(feed->plain);
    course_release(feed->dressed);
    feed->plain = course_retain(course);
    feed->dressed = NULL;
    feed->meta = meta;
    feed->cosmetic_failures = 0;
}

const Course *course_feed_shown(const CourseFeed *feed, const Course *course)
{
    return feed->dressed && course_hash_equal(feed->dressed->hash, course->hash) ? feed->dressed
                                                                                 : course;
}

static AiredFile next_file(const CourseFeed *feed, CourseHash *hash)
{
    *hash = feed->round.hash;
    if (feed->lacking)
        return AIRED_COURSE;
    if (!feed->plain || feed->cosmetic_failures >= COSMETIC_TRIES_MAX)
        return AIRED_NOTHING;
    *hash = feed->dressed ? feed->dressed->art_hash : feed->meta;
    if (!feed->dressed)
        return AIRED_META;
    return course_names_art(feed->dressed) && !feed->dressed->art.data ? AIRED_ART : AIRED_NOTHING;
}

bool course_feed_request(CourseFeed *feed, double now, BroadcastRequest *request)
{
    static const size_t limits[] = {[AIRED_COURSE] = LEVEL_BYTES_MAX,
                                    [AIRED_META] = META_BYTES_MAX,
                                    [AIRED_ART] = ART_BYTES_MAX};
    if (feed->asked != AIRED_NOTHING || now < feed->retry_at)
        return false;
    feed->asked = next_file(feed, &feed->asked_hash);
    if (feed->asked == AIRED_NOTHING)
        return false;
    broadcast_file_path(request->path, feed->asked_hash);
    request->size_max = limits[feed->asked];
    return true;
}

/* Takes over `bytes` if it returns true. */
static bool take_cosmetic(CourseFeed *feed, AiredFile file, Bytes bytes)
{
    if (!course_hash_equal(course_hash_of(bytes.data, bytes.size), feed->asked_hash))
        return false;
    Course *course =
        file == AIRED_META ? course_meta_read(feed->plain, bytes) : course_derive(feed->dressed);
    if (!course)
        return false;
    if (file == AIRED_ART)
        course->art = bytes;
    else
        free(bytes.data);
    course_release(feed->dressed);
    feed->dressed = course;
    return true;
}

void course_feed_take(CourseFeed *feed, const FetchResult *result, double now)
{
    const AiredFile file = feed->asked;
    feed->asked = AIRED_NOTHING;
    CourseHash wanted;
    if (next_file(feed, &wanted) != file || !course_hash_equal(wanted, feed->asked_hash))
        return;
    Bytes bytes = {0};
    if (result->ok && result->size > 0)
        bytes =
            (Bytes){memcpy(allocate(result->size, 1), result->bytes, result->size), result->size};
    if (file != AIRED_COURSE) {
        if (bytes.data && take_cosmetic(feed, file, bytes))
            return;
        free(bytes.data);
        feed->cosmetic_failures++;
    } else if (bytes.data) {
        feed->lacking = false;
        course_cache_add(&feed->cache, &feed->round, bytes);
        if (!feed->trouble.text[0])
            return;
    } else {
        note_trouble(feed,
                     result->ok ? &(Error){"its file is empty", ERROR_INVALID} : &result->error);
    }
    feed->retry_at = now + RETRY_SECONDS;
}
