/* A room's roster: members join, leave and come back. */
#pragma once

#include "server/room/room_state.h"

typedef struct {
    MemberKind kind;
    const char *name;
    bool bot;
    Driver driver; /* counts only for a bot */
    PlayerKeys keys;
    uint16_t protocol;
    Outfit outfit; /* unused for those who cannot choose one */
} MemberDef;

/* Members who have not left. Those whose connection is down count. */
typedef struct {
    uint32_t players, spectators, server_bots;
} RosterCount;

/* NULL if the room is full. A player who left during the cup, and has the same key and name, gets
 * their points back, and their place in the heat if it is still kept. */
Member *roster_join(Room *room, const MemberDef *def);
/* Adds a player as one who has left, and may come back for their points. NULL if the room is full.
 */
Member *roster_add_absent(Room *room, const MemberDef *def);
/* The member is freed by a later tick. */
void roster_leave(Member *member);
/* When a client's connection is lost, and when it has a new one. */
void roster_set_connected(Member *member, bool connected);
/* Adds or removes server bots. The first is a novice, whom a beginner can beat. */
void roster_set_bots(Room *room, uint32_t wanted);

/* Once a tick. Frees the departed members that the room no longer needs. */
void roster_update(Room *room);
/* Frees every member. */
void roster_clear(Room *room);

RosterCount roster_count(const Room *room);
/* NULL if the member with that ticket is not in this room. */
Member *roster_find_ticket(const Room *room, RecordTicket ticket);

/* Others learn of it when they next look round for who is in view, however often it is called. */
void roster_dress(Member *member, Outfit outfit);
