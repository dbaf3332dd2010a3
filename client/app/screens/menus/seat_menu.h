/* The page on which a team at one machine chooses who has each seat. */
#pragma once

#include "client/app/app.h"
#include "client/app/input/seat_controls.h"
#include "shared/course/course.h"

/* Retains the course. `seating` may be NULL, for the default. */
Screen *seat_menu_screen(const Course *course, const Seating *seating);
