#include "library/checked.h"
#include "library/course_handle.h"
#include "shared/course/builtin/catalogue.h"

#include <stdlib.h>

HawserCourse *hawser_course_load(const char *name_or_path, char *message, size_t size)
{
    Error error = {.text = "the course's name is NULL"};
    Course *base = name_or_path ? catalogue_open(name_or_path, &error) : NULL;
    if (message && size > 0)
        text_copy(message, size, base ? "" : error.text);
    if (!base)
        return NULL;
    HawserCourse *course = allocate(1, sizeof *course);
    *course = (HawserCourse){base, base->level};
    return course;
}

void hawser_course_destroy(HawserCourse *course)
{
    if (course)
        course_release(course->base);
    free(course);
}

HawserGame hawser_course_game(const HawserCourse *course)
{
    if (!course)
        return HAWSER_GAME_NONE;
    return kit_game(course->level.kit) == GAME_CRANE ? HAWSER_GAME_CRANE : HAWSER_GAME_RACE;
}

int hawser_course_seats(const HawserCourse *course)
{
    return course ? level_seats(&course->level) : 0;
}

const char *hawser_course_warning(const HawserCourse *course, int index)
{
    if (!course || index < 0 || (size_t)index >= course->base->warnings.count)
        return NULL;
    return course->base->warnings.items[index].text;
}

static const TuningKey *find_key(const HawserCourse *course, const char *name)
{
    return tuning_find(kit_game(course->level.kit), name);
}

HawserStatus hawser_course_set_tuning(HawserCourse *course, const char *key, double value)
{
    if (!course || !key)
        return HAWSER_NULL_ARGUMENT;
    Course *trial = course_handle_derive(course);
    HawserStatus status = checked_set_tuning(&trial->level.tuning, find_key(course, key), value);
    Error error;
    if (status == HAWSER_OK && !course_finalize(trial, &error))
        status = HAWSER_TUNING_CONFLICT;
    if (status == HAWSER_OK)
        course->level = trial->level;
    course_release(trial);
    return status;
}

HawserStatus hawser_course_get_tuning(const HawserCourse *course, const char *key, double *value)
{
    if (!course || !key || !value)
        return HAWSER_NULL_ARGUMENT;
    return checked_get_tuning(&course->level.tuning, find_key(course, key), value);
}
