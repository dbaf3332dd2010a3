/* The standings: who is ahead. They are worked out for the whole room twice a second. */
#pragma once

#include "server/room/room_state.h"

enum { RANKING_EVERY = TICK_HZ / 2 };

void ranking_update(Room *room);

/* Takes the score of the member's confirmed run as it stands. */
void ranking_note_score(Member *member);
/* After a finish outside a heat, where the best time counts. */
void ranking_note_practice(Member *member);
/* Takes an entrant's finish away, and puts it behind even those who never moved. */
void ranking_put_last(Member *member);
/* Forgets the member's score and place. */
void ranking_forget(Member *member);

/* A member who has left cannot lead the cup, except at the podium of their last heat. */
bool ranking_is_in_cup(const Member *member);

/* `member` may be NULL. */
Standing ranking_standing(const Member *member);
