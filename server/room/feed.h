/* All that a room sends to a connected member. Names and results go only to those who can see their
 * owner, so that nothing costs the square of the room's size. */
#pragma once

#include "server/room/viewer.h"

/* Whether it is anybody's turn in this tick. Each member's comes every SNAPSHOT_EVERY. */
bool feed_is_due(const Room *room);
/* After the gallery. */
void feed_update(Room *room);
