/* Who is ahead. Worked out for the whole room a few times a second, and shared by all who are told.
 */
#pragma once

#include "server/room/member.h"

enum { RANKING_EVERY = TICK_HZ / 2 };

/* A member that may have left since. */
typedef struct {
    uint16_t slot;
    uint32_t serial;
} MemberRef;

typedef struct {
    Standings table;    /* all but `followed` */
    MemberRef featured; /* whom a spectator with no wish of their own is shown */
    Member **scratch;
} Ranking;

MemberRef member_ref(const Member *member);
/* NULL if that member has left. */
Member *member_find(const Room *room, MemberRef ref);

void ranking_create(Ranking *ranking, uint32_t capacity);
void ranking_destroy(Ranking *ranking);
void ranking_update(Room *room);

/* The member's confirmed run as it stands. */
Score ranking_score(const Member *member);
/* After a finish outside a heat, where the best time counts. */
void ranking_note_practice(Member *member);

/* One who has left cannot lead the cup, except at the podium of their last heat. */
bool ranking_is_in_cup(const Member *member);

/* `member` may be NULL. */
Standing ranking_standing(const Member *member);
