/* The crane's panels, in the layout space: the same for operator, spectator and replay. */
#pragma once

#include "client/view/painter.h"
#include "shared/sim/crane/instruments.h"

/* From teal, for a swing that lands clean, to red. */
Colour cab_swing_colour(const Instruments *dial);

void cab_draw(const Frame *frame, const Scene *scene, const Memory *memory);
