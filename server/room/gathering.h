/* What a room with heats tells people about each other, and about what it is waiting for. */
#pragma once

#include "server/room/room_state.h"

/* Once a tick, after the round and the heat have been updated. */
void gathering_update(Room *room);
/* The gathering, from the member's side. */
Gathering gathering_status(const Member *member);
