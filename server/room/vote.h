/* Which course comes next, and when a room may move on to it without cutting a run short. */
#pragma once

#include "server/room/member.h"

enum {
    VOTE_NOTICE_TICKS = 5 * TICK_HZ,  /* the least from a decision to the change */
    VOTE_ABSENT_TICKS = 60 * TICK_HZ, /* away, after which a player's vote is not needed */
};

typedef struct {
    bool decided;
    size_t next;              /* in the rotation, once decided */
    uint32_t decided_tick;    /* runs begun by then may finish */
    VoteStatus vote_status;   /* but for `own` */
    uint32_t version;         /* rises whenever the tally changes */
    uint32_t options_version; /* rises whenever the rotation does */
} Vote;

/* Moves the room on to the course of that name, or with NULL to the rotation's next: after the
 * podium of a heat under way, and otherwise once the runs in progress are over. */
bool vote_overrule(Room *room, const char *course, Error *error);
/* Call it after changing the room's rotation. It forgets the votes and the decision. */
void vote_reopen(Room *room);

/* For the room's own parts. */
void vote_reset(Room *room);
void vote_cast(Member *member, const Ballot *ballot);
void vote_update(Room *room);
/* How many courses on in the rotation the next round is. */
size_t vote_advance(const Room *room);
/* Sends what the viewer does not yet know. */
void vote_send(ClientView *view);
