/* Tells the people in a room who has joined and left. However busy the room is, each of them gets
 * at most two lines in ANNOUNCE_EVERY ticks. */
#pragma once

#include "server/room/room_state.h"

enum { ANNOUNCE_EVERY = 3 * TICK_HZ };

/* Bots and spectators come and go unannounced. */
void announcer_note_join(const Member *member);
void announcer_note_leave(const Member *member);
/* Once a tick. */
void announcer_update(Room *room);
