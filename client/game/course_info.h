/* What a menu says of each built-in course. */
#pragma once

#include "shared/course/course.h"

enum { COURSE_INFOS_MAX = 32 };

typedef struct {
    const char *name; /* the catalogue's own text */
    char title[TITLE_SIZE];
    Kit kit;
    bool workshop, in_rotation;
    uint32_t par_ms, best_ms; /* 0 if there is none, or until course_info_add_times */
} CourseInfo;

/* In the catalogue's order. Returns how many there are. */
int course_info_list(CourseInfo cards[COURSE_INFOS_MAX]);
/* Runs the par route and reads the player's best, so do only one in a frame. */
void course_info_add_times(CourseInfo *card);
