#include "shared/course/daily.h"

#include "shared/course/generator/generator.h"
#include "shared/course/tiled/tiled.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char prefix[] = DAILY_NAME "-";

const char *daily_name(char out[NAME_SIZE], int64_t date)
{
    struct tm day = {0};
    gmtime_r(&(time_t){(time_t)date}, &day);
    text_format(out, NAME_SIZE, "%s%04d-%02d-%02d", prefix, day.tm_year + 1900, day.tm_mon + 1,
                day.tm_mday);
    return out;
}

/* 0 unless the name has a date that exists, spelt as daily_name spells it. */
static uint32_t seed_in(const char *name)
{
    if (strncmp(name, prefix, strlen(prefix)) != 0 || strlen(name) != strlen("daily-YYYY-MM-DD"))
        return 0;
    int seed = 0;
    for (const char *letter = name; *letter; letter++)
        if (*letter >= '0' && *letter <= '9' && seed < 10000000)
            seed = 10 * seed + (*letter - '0');
    struct tm day = {
        .tm_year = seed / 10000 - 1900, .tm_mon = seed / 100 % 100 - 1, .tm_mday = seed % 100};
    char spelt[NAME_SIZE];
    return strcmp(daily_name(spelt, timegm(&day)), name) == 0 ? (uint32_t)seed : 0;
}

const char *daily_date_in(const char *name)
{
    return seed_in(name) ? name + strlen(prefix) : NULL;
}

Course *daily_course(const char *name)
{
    const uint32_t seed = seed_in(name);
    if (!seed)
        return NULL;
    char *map = generator_write_map(seed);
    Course *course = tiled_import(name, map, strlen(map), &(Error){0});
    assert(course);
    free(map);
    text_append(course->title, sizeof course->title, ", ", daily_date_in(name));
    return course;
}
