/* The screen for a run that needs no server: a time trial, a workshop, or a team at one machine. */
#pragma once

#include "client/app/app.h"
#include "client/app/input/seat_controls.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/game.h"

/* One player against the clock, or in a workshop, which has none. The course is for one seat. */
Screen *offline_game_solo_screen(App *app, const CatalogueEntry *entry);
/* Retains the course. The seating must have passed seating_check. */
Screen *offline_game_team_screen(App *app, const Course *course, const Seating *seating);

/* The run on a screen that one of those returned. */
const RunState *offline_game_run(const Screen *screen);
