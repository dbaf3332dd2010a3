#include "server/room/hosted_course.h"

#include "shared/base/memory.h"
#include "shared/course/first_release.h"

#include <stdlib.h>
#include <string.h>

HostedCourse *hosted_course_create(Course *course)
{
    HostedCourse *hosted = allocate(1, sizeof *hosted);
    hosted->course = course;
    hosted->min_protocol = first_release_can_read(&course->level) ? 1 : 2;
    return hosted;
}

void hosted_course_destroy(HostedCourse *hosted)
{
    course_routes_clear(&hosted->routes);
    course_release(hosted->course);
    free(hosted);
}

uint32_t hosted_course_par(const HostedCourse *hosted)
{
    const Progress *ace = &hosted->routes.by_skill[SKILL_ACE].progress;
    return ace->finished ? ace->time_ms : 0;
}

HostedCourse *hosted_course_find(HostedCourse *const *list, size_t count, const Course *course)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(list[i]->course->name, course->name) == 0 &&
            course_hash_equal(list[i]->course->hash, course->hash))
            return list[i];
    return NULL;
}

void course_routes_clear(CourseRoutes *routes)
{
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        input_track_destroy(&routes->by_skill[skill].track);
    *routes = (CourseRoutes){0};
}
