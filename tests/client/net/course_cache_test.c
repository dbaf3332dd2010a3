#include "client/net/download/course_cache.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/level_writer.h"
#include "tests/support/suite.h"

#include <sched.h>

static CacheOutcome await_course(CourseCache *cache, const Round *round, Course **course)
{
    Error error;
    CacheOutcome outcome;
    while ((outcome = course_cache_find(cache, round, course, &error)) == CACHE_LOADING)
        sched_yield();
    return outcome;
}

static Bytes bytes_of(const Course *course)
{
    Bytes bytes;
    bytes.data = level_bytes_write(&course->level, &bytes.size);
    return bytes;
}

START_TEST(a_course_is_parsed_saved_and_read_back_on_other_threads)
{
    jobs_start_threads();
    Course *original = catalogue_builtin("bridge");
    const Round round = {.hash = original->hash, .course = "custom", .title = "Custom"};
    CourseCache cache = {0};
    Course *course = NULL;
    ck_assert_int_eq(await_course(&cache, &round, &course), CACHE_MISS);
    Bytes damaged = bytes_of(original);
    damaged.data[20] ^= 2;
    course_cache_add(&cache, &round, damaged);
    ck_assert_int_eq(await_course(&cache, &round, &course), CACHE_INVALID);

    course_cache_add(&cache, &round, bytes_of(original));
    course_cache_add(&cache, &round, bytes_of(original)); /* as a second session would */
    for (int visit = 0; visit < 2; visit++) {
        ck_assert_int_eq(await_course(&cache, &round, &course), CACHE_HIT);
        ck_assert(course_hash_equal(course->hash, original->hash));
        ck_assert_str_eq(course->title, "Custom");
        course_release(course);
        course_cache_clear(&cache);
        jobs_finish();
    }
    course_release(original);
}
END_TEST

RUN_TESTS("course_cache", a_course_is_parsed_saved_and_read_back_on_other_threads)
