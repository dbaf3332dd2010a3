/* Tying off: turns the racer's rope into a lasting tie. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Fixes the racer's end of its rope to the prop, or else the solid, that it touches, and frees the
 * racer. Nothing happens unless one end would hold a prop, and neither a partner. When there is no
 * room for another tie, the oldest that the level did not start with comes undone. */
void tie_off(Racer *racer, Props *props, const Level *level);
