/* All that a room sends to a connected member. Names and results go only to those who can see their
 * owner, so that nothing costs the square of the room's size. */
#pragma once

#include "server/room/viewer.h"

/* Once a tick, after the gallery. Each tick serves a third of the members. */
void feed_update(Room *room);
