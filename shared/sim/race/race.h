/* The step of the race game, for a lone racer or a team. */
#pragma once

#include "shared/sim/race/race_state.h"

void race_start(Race *race, const Level *level);
void race_step(Race *race, RunInput input, const Level *level);
/* Hashes, writes or reads every field but `progress`. */
void race_serialize(Race *race, const Level *level, StateStream *stream);
