/* What a HawserCourse is inside. Other handles hold one by value. */
#pragma once

#include "shared/course/course.h"

#include <hawser/course.h>

struct HawserCourse {
    Course *base; /* one reference, which keeps the level's shapes alive; NULL if it has none */
    Level level;  /* the base's, with a tuning of its own */
};

/* A copy with its own reference. Release its base with course_release. */
static inline HawserCourse course_handle_share(const HawserCourse *course)
{
    if (course->base)
        course_retain(course->base);
    return *course;
}

/* A course with the base's name and the handle's level, not yet finalized. Release it. */
static inline Course *course_handle_derive(const HawserCourse *course)
{
    Course *derived = course_derive(course->base);
    derived->level = course->level;
    return derived;
}
