/* The courses that the site lists: those that the server hosts, and those that have records. */
#pragma once

#include "server/http/http_context.h"

typedef struct {
    CourseLabel label;
    uint32_t people, bots; /* counts of records */
    bool hosted;
    /* Another course of its name is hosted, or else was raced later. */
    bool older;
    int64_t order; /* the list is sorted by it */
} ListedCourse;

/* The hosted ones come first, as in the rotations, and then the others, the later raced first. */
typedef struct {
    ListedCourse *items;
    size_t count, capacity;
} CourseList;

/* Fails if the store cannot be read. Free `items` whether or not it succeeds. */
bool course_list_read(CourseList *list, const HttpContext *context);
/* Leaves only the courses of the day, the latest first. */
void course_list_keep_days(CourseList *list);
/* Leaves out the courses of the day that are not hosted. Returns whether it had any day's. */
bool course_list_drop_past_days(CourseList *list);
/* NULL unless `hex` is the hash of a listed course. */
const ListedCourse *course_list_find(const CourseList *list, const char *hex);
/* NULL if it is not listed. */
const ListedCourse *course_list_find_hash(const CourseList *list, CourseHash hash);
