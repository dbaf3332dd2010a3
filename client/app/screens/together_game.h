/* A team's run at one machine. It needs no server. */
#pragma once

#include "client/app/app.h"
#include "client/app/input/seat_controls.h"
#include "shared/course/course.h"

/* Retains the course. The seating must have passed seating_check. */
Screen *together_game_screen(App *app, const Course *course, const Seating *seating);
