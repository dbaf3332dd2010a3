/* Collisions in a drawn task, where the load can meet any side of any solid, and a moving ship.
 * contact.h describes both functions. Every substep has the ship as it lies at the tick's end. */
#pragma once

#include "shared/sim/crane/crane_state.h"

/* Returns false if the rope and the swing allow the load no way out of what it has hit. */
bool drawn_contact_resolve(Crane *crane, const Level *level);
void drawn_contact_rest(Crane *crane, Vec2 load, const Level *level);
