/* The list of built-in courses, with the details that menus show. */
#pragma once

#include "shared/course/builtin/catalogue.h"
#include "shared/platform/job.h"

enum { COURSE_INFOS_MAX = 64 };

typedef struct {
    const char *name; /* the catalogue's own text */
    char title[TITLE_SIZE];
    const CatalogueEntry *entry;
    Place place;
    int difficulty;
    Kit kit;
    int seats;
    bool workshop, in_rotation;
    uint32_t par_ms, best_ms; /* 0 if there is none, or until course_info_take_times */
} CourseInfo;

typedef enum { COURSES_SOLO, COURSES_TEAM } CourseGroup;

/* In the catalogue's order. Returns how many there are. */
int course_info_list(CourseInfo infos[COURSE_INFOS_MAX], CourseGroup group);

/* What to play after a solo course: the next race or crane as the menus list them, and round again.
 * After a workshop it is the next workshop, and after the last of those the first race. */
const CatalogueEntry *course_info_after(const CatalogueEntry *entry);

/* Starts to run each course's par route, and to read the player's bests from disk. */
Job *course_info_load_times(CourseGroup group);
/* Once that job is done, adds its times to the list and releases it. Call it every frame. */
void course_info_take_times(Job **job, CourseInfo infos[COURSE_INFOS_MAX]);

/* What to call any course: its title, or its name if it has none. */
const char *course_info_title(const Course *course);
