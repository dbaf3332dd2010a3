/* A room: its members, their runs, and the rounds that they play. */
#pragma once

#include "server/records/record_queue.h"
#include "server/replication/snapshot_history.h"
#include "server/room/heat.h"
#include "server/room/hosted_course.h"
#include "server/room/ranking.h"
#include "server/room/rotation.h"
#include "server/room/vote.h"
#include "shared/base/rate_limiter.h"

typedef struct {
    const char *name;
    const RoomConfig *config; /* its tracks outlive their use */
    uint32_t capacity;        /* members, bots included */
    RecordQueue *records;
} RoomDef;

struct Room {
    char name[NAME_SIZE];
    RoomConfig config;   /* the latest that it was given */
    bool config_pending; /* `config` is not yet in force */
    HostedCourse *rotation[STRING_LIST_MAX];
    size_t rotation_count, rotation_index;
    RecordQueue *records;

    uint32_t tick;
    uint8_t round;
    uint32_t round_version;  /* rises whenever the round or its phase changes */
    uint32_t roster_version; /* rises whenever the set of members with a run changes */

    uint64_t finishes; /* since it opened */

    uint32_t chunk_budget; /* what may still be shipped in this tick */

    Member **members;    /* in order of arrival */
    Member **slots;      /* NULL where free */
    uint32_t slots_used; /* none from here on has ever been */
    uint32_t departed;   /* members who are */
    uint32_t member_count, capacity, serials;

    RateLimiter chat; /* shared by all who speak here */

    Vote vote;
    Heat heat;
    Ranking ranking;
    SnapshotHistory history;
};

Room *room_create(const RoomDef *def, uint32_t tick);
void room_destroy(Room *room);

/* NULL if the room is full. `peer_channel` is NULL for a house bot, and otherwise outlives the
 * member's stay. */
Member *room_join(Room *room, MemberKind kind, const char *name, bool bot,
                  PeerChannel *peer_channel);
/* The same for a client. A player who left this room during the cup, with this key and name, gets
 * their points back, and their place in the heat if it is still kept. */
Member *room_admit(Room *room, MemberKind kind, const char *name, bool bot, PublicKey key,
                   PeerChannel *peer_channel);
void room_leave(Member *member);

/* A message from a member's connection. */
RejectReason room_receive(Member *member, const Message *message);

void room_tick(Room *room);

/* The room as lists show it. */
RoomEntry room_entry(const Room *room);

/* For the room's own parts. */
HostedCourse *room_course(const Room *room);
const Level *room_level(const Room *room);
void room_begin_run(Member *member, uint32_t start);
/* Ends every run, and goes `advance` courses on in the rotation. */
void room_begin_round(Room *room, size_t advance);
