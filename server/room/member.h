/* Somebody in a room. A member is not a connection: the server's bots have none. */
#pragma once

#include "protocol/peer_channel.h"
#include "server/room/run.h"
#include "shared/bot/solver.h"
#include "shared/crypto/identity.h"

typedef struct Room Room;
typedef struct ClientView ClientView;

typedef enum { MEMBER_PLAYER, MEMBER_SPECTATOR, MEMBER_SERVER_BOT } MemberKind;

typedef struct {
    MemberKind kind;
    const char *name;
    bool bot;
    PlayerKeys keys;
} MemberDef;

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
} HeatEntry;

typedef struct {
    Room *room;
    MemberKind kind;
    PlayerInfo info;
    PublicKey key;    /* all zero for a house bot */
    PublicKey parent; /* as in PlayerKeys */
    uint32_t serial;  /* tells apart those who have held one slot; never 0 */
    ClientView *view; /* NULL when there is no connection */
    Skill skill;      /* of a house bot */

    HeatEntry entry;
    bool has_voted;
    uint8_t choice;                                 /* in the rotation, if it has */
    uint16_t watcher_count, watchers[WATCHERS_MAX]; /* as in Standings */
    uint16_t points;
    bool idle;     /* forfeited a heat, and has done nothing since */
    bool departed; /* gone, and kept only for its result or its points */

    /* Room ticks. */
    uint32_t joined;
    uint32_t active;  /* when its run's input last changed, or a held one last made headway */
    uint32_t present; /* when it last changed its input, chatted, voted or used a menu */
    uint32_t menu_opened, menu_seen;
    Score furthest; /* that the present run has come on held inputs */

    Result result;        /* the latest */
    uint32_t result_tick; /* when it was confirmed; 0 before the first */

    bool has_run;
    uint32_t runs_begun;
    Run run;
} Member;

/* Whether it has a connection that works, as far as the server knows. */
bool member_is_connected(const Member *member);
/* The room tick at which its client last sent inputs, or else joined. It must have a viewer. */
uint32_t member_last_heard(const Member *member);
