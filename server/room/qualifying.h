/* A room's qualifying board: each player's best finish between its opening and closing times. The
 * times are shared entries of the store. One whose run is held as a copy counts only once it is
 * approved. */
#pragma once

#include "server/room/room_state.h"

/* Once a tick. Opens and closes the board, and reads it again if it has changed. */
void qualifying_update(Room *room);
/* Takes the member's latest result, if the board is open and that is their best. */
void qualifying_note_finish(Member *member);
/* Tells a newcomer when the board opens or closes. */
void qualifying_greet(Member *member);
/* Takes a time off the board. `who` is a name or a key. */
bool qualifying_remove(Room *room, const char *who, Error *error);
/* Once a rejected run's note is gone. Deletes the times that it kept off any room's board, so that
 * no later record brings one back. */
void qualifying_forget_rejected(SharedEntries *entries, const Record *rejected);

/* Shows the room's board in place of the course's records, from the member's side. */
void qualifying_fill_board(const Member *member, Board *board);
