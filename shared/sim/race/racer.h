/* The step of the race game. The racer is a circle that runs, jumps and swings through a course. */
#pragma once

#include "shared/sim/race/racer_state.h"

void racer_start(Racer *racer, const Level *level);
void racer_step(Racer *racer, Input input, const Level *level);
/* Hashes, writes or reads every field but `progress`. */
void racer_serialize(Racer *racer, const Level *level, StateStream *stream);
