/* Keeps a room's cup in the store as of its latest podium, so that it goes on after a restart. */
#pragma once

#include "server/room/room_state.h"

/* For a new room: takes up the cup that is stored under `key`, if there is one, and from now on
 * saves the room's there. */
void saved_cup_resume(Room *room, const char *key);
/* Once a tick, after the room's. Saves the cup if it has changed. */
void saved_cup_update(Room *room);
