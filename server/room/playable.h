/* Which of a room's courses its clients can load. A room keeps to those while an older client is in
 * it, and one that arrives during another course sits that out. */
#pragma once

#include "server/room/room_state.h"

/* The earliest protocol whose clients can load any of the room's courses. */
uint16_t playable_min_protocol(const Room *room);
/* Fails, in words for the player, if the room has no course for a client of that protocol. */
bool playable_check_room(const Room *room, uint16_t protocol, Error *error);

/* The latest protocol that all of the room's clients speak. Those for whom it has no course do not
 * count, so at least one course needs no later one. */
uint16_t playable_protocol(const Room *room);
/* Fails, and names a player who is in the way, unless all can load that course of the rotation. */
bool playable_check_course(const Room *room, size_t index, Error *error);
/* The first course from `index` on, round the rotation, that all can load. */
size_t playable_from(const Room *room, size_t index);

/* Whether the member's client cannot load the present course, and so must not hear of its round. */
bool playable_sits_out(const Member *member);
/* Tells a member who has just arrived, if it has to sit the course out. */
void playable_note_arrival(const Member *member);
