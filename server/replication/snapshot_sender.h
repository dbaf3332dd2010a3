/* All that a room sends to a connected member. Names and results go only to those who can see their
 * owner, so that nothing costs the square of the room's size. */
#pragma once

#include "server/replication/client_view.h"

/* Whether it is anybody's turn in this tick. Each member's comes every SNAPSHOT_EVERY. */
bool snapshot_sender_is_due(const Room *room);
/* After the gallery. */
void snapshot_sender_update(Room *room);
