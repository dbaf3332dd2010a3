/* Portals. A body that comes to touch one is put in the middle of the other, which it must leave
 * before it can go back. A roped team counts as one body. */
#pragma once

#include "shared/sim/race/device_stepper.h"

/* Before the other devices, so that no door shuts where a body comes out. A portal is active just
 * after something has gone into it. */
void portals_step(Surroundings *around);

/* A level without portals adds no bytes. */
void portals_serialize(Race *race, const Level *level, StateStream *stream);
