/* The observation that a controller is sent each tick. docs/controllers.md lists the members. */
#pragma once

#include "shared/course/course.h"
#include "shared/sim/crane/sensors.h"
#include "shared/sim/game.h"

/* What `seat` sees, as one line of JSON, newline included. At tick 0 it also describes the course.
 * A crane is seen through `sensors`, which have recorded this tick. Release with free. */
char *observation_line(const RunState *state, int seat, const CraneSensors *sensors,
                       const Course *course);
