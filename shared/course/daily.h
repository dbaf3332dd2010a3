/* The course of the day: the generator's course for a UTC date. That of 9 March 2027 is named
 * "daily-2027-03-09", and has the seed 20270309. */
#pragma once

#include "shared/course/course.h"

/* Wherever a course is named, this stands for the present day's. */
#define DAILY_NAME "daily"

enum { DAY_SECONDS = 24 * 60 * 60 };

/* The name of the course at `date`, in seconds since 1970 UTC. Returns `out`. */
const char *daily_name(char out[NAME_SIZE], int64_t date);
/* The date in the name of a day's course, as "2027-03-09". NULL for any other name. */
const char *daily_date_in(const char *name);
/* NULL unless `name` is that of a day's course. Release it with course_release. */
Course *daily_course(const char *name);
