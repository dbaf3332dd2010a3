/* Plain pictures of a run, which need no window. */
#pragma once

#include "library/painter.h"
#include "shared/sim/run_state.h"

/* The whole site. */
void picture_of_crane(Painter *painter, const RunState *state, const Level *level);
/* The course around the first seat. */
void picture_of_race(Painter *painter, const RunState *state, const Level *level);
