/* The vote on the next course: ballots and their count. rotation.c acts on the result. */
#pragma once

#include "server/room/room_state.h"

/* A player who has been away for this long is left out of the majority. */
enum { VOTE_ABSENT_TICKS = 60 * TICK_HZ };

void vote_cast(Member *member, const Ballot *ballot);
/* Discards every ballot. */
void vote_reset(Room *room);
/* Gives `count`, `current`, `votes`, `needed`, and as `next` the winner or NO_CHOICE. */
VoteStatus vote_count(const Room *room);
