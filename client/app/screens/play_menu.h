/* The solo play menu: a cup, a course, a workshop, the sandbox or a file. */
#pragma once

#include "client/app/app.h"
#include "client/app/ui/menu.h"
#include "client/game/course_info.h"

Screen *play_menu_screen(App *app);

/* Adds the course's par, the player's best and its medal to the row. */
void play_menu_show_times(Row *row, const CourseInfo *info);
