/* The observation that a controller is sent each tick. docs/controllers.md lists the members. */
#pragma once

#include "shared/course/course.h"
#include "shared/sim/game.h"

/* One line of JSON, newline included. At tick 0 it also describes the course. Release with free. */
char *observation_line(const RunState *state, const Course *course);
