#pragma once

#include "shared/sim/game.h"

/* Prints how a run ended to stdout, as one line of JSON. "time_ms" is null unless it finished. */
void result_print(const RunState *state, const Level *level);
