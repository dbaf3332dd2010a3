/* The solo play menu: a cup, a course, a workshop, the sandbox or a file. */
#pragma once

#include "client/app/app.h"
#include "client/app/ui/menu.h"
#include "client/game/course_info.h"

Screen *play_menu_screen(App *app);
/* The same races and cranes, to be run against the clock. */
Screen *time_trial_menu_screen(App *app);

/* Adds the row that chooses a time trial's ghosts. */
void play_menu_add_ghosts(Menu *menu, int id, UserSettings *settings);

/* Adds `row` as the course's card, with `kind` and the best time or else par as its detail. */
Row *play_menu_add_course(Menu *menu, Row row, const CourseInfo *info, const char *kind);
