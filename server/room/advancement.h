/* Who has a place in a room beyond its entry list: the best of an earlier room, and those whom a
 * referee has let in. Both are shared entries of the store. */
#pragma once

#include "server/room/room_state.h"

/* Once a tick. Names the room's qualifiers when its board has closed, or else when its cup is over.
 * The room then pauses, so that no later cup replaces them unasked. */
void advancement_update(Room *room);
/* Whether the player is one of the qualifiers from the room called `source`. */
bool advancement_has_qualified(const RecordQueue *records, const char *source, PublicKey player);

/* A referee's invitation lasts for a day. */
void advancement_invite(Room *room, PublicKey player);
void advancement_withdraw(Room *room, PublicKey player);
bool advancement_is_invited(const Room *room, PublicKey player);
