/* The pages that set up a team at one machine: its course, and then who has each seat. */
#pragma once

#include "client/app/app.h"
#include "client/app/input/seat_controls.h"
#include "shared/course/course.h"

Screen *together_menu_screen(App *app);
/* Retains the course. `seating` may be NULL, for the default. */
Screen *seat_menu_screen(const Course *course, const Seating *seating);
