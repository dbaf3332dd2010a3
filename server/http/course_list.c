#include "server/http/course_list.h"

#include "shared/base/memory.h"
#include "shared/course/daily.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    CourseList *list;
    size_t hosted_count; /* they are the list's first */
} Reading;

static ListedCourse *find_among(ListedCourse *items, size_t count, CourseHash hash)
{
    for (size_t i = 0; i < count; i++)
        if (course_hash_equal(items[i].label.hash, hash))
            return &items[i];
    return NULL;
}

static ListedCourse *add(CourseList *list, const ListedCourse *course)
{
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *course);
    list->items[list->count] = *course;
    return &list->items[list->count++];
}

static void add_totals(void *context, const CourseTotals *totals)
{
    const Reading *reading = context;
    ListedCourse *course = find_among(reading->list->items, reading->hosted_count, totals->hash);
    if (!course) {
        /* Records' ids rise with time, and a version is raced only until the next replaces it. */
        course = add(reading->list, &(ListedCourse){.label.hash = totals->hash,
                                                    .order = INT64_MAX - totals->leader});
        memcpy(course->label.name, totals->name, NAME_SIZE);
        memcpy(course->label.title, totals->name, NAME_SIZE);
    }
    course->people = totals->people;
    course->bots = totals->bots;
}

static int compare_orders(const void *left, const void *right)
{
    const ListedCourse *a = left, *b = right;
    return COMPARE(a->order, b->order);
}

static int compare_names(const void *left, const void *right)
{
    const ListedCourse *a = left, *b = right;
    const int order = strcmp(a->label.name, b->label.name);
    return order != 0 ? order : compare_orders(left, right);
}

static void mark_older_versions(CourseList *list)
{
    qsort(list->items, list->count, sizeof(ListedCourse), compare_names);
    for (size_t i = 1; i < list->count; i++) {
        ListedCourse *course = &list->items[i];
        const CourseLabel *newer = &course[-1].label;
        course->older = !course->hosted && strcmp(course->label.name, newer->name) == 0;
        if (course->older)
            memcpy(course->label.title, newer->title, TITLE_SIZE);
    }
    qsort(list->items, list->count, sizeof(ListedCourse), compare_orders);
}

bool course_list_read(CourseList *list, const HttpContext *context)
{
    *list = (CourseList){0};
    const Activity *activity = context->activity;
    for (size_t i = 0; i < activity->course_count; i++)
        if (!course_list_find_hash(list, activity->courses[i].hash))
            add(list, &(ListedCourse){activity->courses[i], .hosted = true, .order = (int64_t)i});
    if (!store_courses(context->store, add_totals, &(Reading){list, list->count}, &(Error){0}))
        return false;
    if (list->count > 0)
        mark_older_versions(list);
    return true;
}

static int compare_days(const void *left, const void *right)
{
    return compare_names(right, left);
}

void course_list_keep_days(CourseList *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (daily_date_in(list->items[i].label.name))
            list->items[kept++] = list->items[i];
    list->count = kept;
    if (kept > 0)
        qsort(list->items, kept, sizeof(ListedCourse), compare_days);
}

bool course_list_drop_past_days(CourseList *list)
{
    bool has_days = false;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const bool is_day = daily_date_in(list->items[i].label.name) != NULL;
        has_days |= is_day;
        if (!is_day || list->items[i].hosted)
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return has_days;
}

const ListedCourse *course_list_find_hash(const CourseList *list, CourseHash hash)
{
    return find_among(list->items, list->count, hash);
}

const ListedCourse *course_list_find(const CourseList *list, const char *hex)
{
    CourseHash hash;
    return course_hash_parse(&hash, hex) ? course_list_find_hash(list, hash) : NULL;
}
