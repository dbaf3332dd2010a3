/* Somebody in a room. A member is not a connection: the server's bots have none. */
#pragma once

#include "protocol/wire.h"
#include "server/room/run.h"
#include "shared/files/identity.h"
#include "shared/pilot/solver.h"

typedef struct Room Room;
typedef struct Viewer Viewer;

typedef enum { MEMBER_PLAYER, MEMBER_SPECTATOR, MEMBER_HOUSE_BOT } MemberKind;

/* How far a run has come, for ranking. */
typedef struct {
    bool finished;
    uint32_t time_ms, stage;
    double distance_left;
} Score;

/* What starts afresh with each round. */
typedef struct {
    bool holds_course, ready;
    bool entrant;
    bool settled; /* an entrant whose `score` is final */
    Score score;
    uint16_t place;
} Entry;

typedef struct {
    Room *room;
    MemberKind kind;
    Badge badge;
    PublicKey key;   /* all zero for a house bot */
    uint32_t serial; /* tells apart those who have held one slot; never 0 */
    Viewer *viewer;  /* NULL when there is no connection */
    Skill skill;     /* of a house bot */

    Entry entry;
    bool has_voted;
    uint8_t choice;                                 /* in the rotation, if it has */
    uint16_t watcher_count, watchers[WATCHERS_MAX]; /* as in Standings */
    uint16_t points;
    bool idle;       /* sat through a heat, and has done nothing since */
    bool departed;   /* gone, and soon to be removed */
    uint32_t active; /* room tick of the last input that was not neutral */

    Result result;        /* the latest */
    uint32_t result_tick; /* when it was confirmed; 0 before the first */

    bool has_run;
    uint32_t runs_begun;
    Run run;
} Member;

/* Whether it has a connection that works, as far as the server knows. */
bool member_is_connected(const Member *member);
/* Whether its client has not been heard for a second. */
bool member_is_silent(const Member *member);
