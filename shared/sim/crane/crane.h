/* The step of the crane game. A ship-to-shore crane has a trolley on a boom, a rope, and the boxes
 * of its task to move. */
#pragma once

#include "shared/sim/crane/site.h"
#include "shared/sim/input.h"
#include "shared/sim/level.h"

void crane_start(Crane *crane, const Level *level);
void crane_step(Crane *crane, Input input, const Level *level);
/* Hashes, writes or reads every field but `progress`. */
void crane_serialize(Crane *crane, const Level *level, StateStream *stream);
