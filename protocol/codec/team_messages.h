/* The messages with which players form teams and signal to their partners. Since protocol 2. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/sim/input.h"

enum {
    ANY_SEAT = SEATS_MAX,
    INVITATIONS_MAX = 4, /* that one player holds at a time */
    INVITATION_TICKS = 60 * TICK_HZ,
    LISTED_TEAMS_MAX = 8,
    LISTED_PLAYERS_MAX = 12,
    COUNT_BEATS = 3,
    COUNT_BEAT_TICKS = 2 * TICK_HZ / 3,
    LOOK_TICKS = 3 * TICK_HZ, /* how long "look here" is shown */
};

typedef enum {
    TEAM_JOIN, /* the named team, which is formed if need be; with no name, whoever is waiting */
    TEAM_LEAVE,
    TEAM_INVITE, /* the player in `slot` */
    TEAM_ACCEPT, /* the invitation to the named team */
    TEAM_DECLINE,
    TEAM_ACTION_COUNT,
} TeamAction;

typedef struct {
    TeamAction action; /* or one from a later release, which is refused */
    char team[NAME_SIZE];
    uint8_t seat; /* or ANY_SEAT */
    uint16_t slot;
} TeamRequest;

typedef struct {
    bool taken;
    PlayerInfo who;
    uint32_t back_by; /* the room tick until which a dropped player keeps the seat; 0: connected */
} TeamSeat;

typedef struct {
    char team[NAME_SIZE], from[NAME_SIZE];
    uint32_t expires; /* room tick */
} TeamInvitation;

/* A player's own team and invitations. */
typedef struct {
    uint8_t seat_count;   /* of the room's course; 0 in a room without teams */
    char name[NAME_SIZE]; /* empty while the player is in no team */
    bool open;            /* whoever is waiting may be given its free seats */
    uint8_t seat;         /* the player's own */
    TeamSeat seats[SEATS_MAX];
    uint8_t invitation_count;
    TeamInvitation invitations[INVITATIONS_MAX]; /* oldest first */
} TeamStatus;

typedef struct {
    char name[NAME_SIZE];
    char player[NAME_SIZE]; /* the one in its first taken seat */
    uint8_t taken;          /* a bit for each seat */
    bool open;
} TeamEntry;

/* Whom a player could team up with, longest waiting first. The totals include the unlisted. */
typedef struct {
    uint8_t team_count, player_count;
    uint16_t team_total, player_total;
    TeamEntry teams[LISTED_TEAMS_MAX];      /* those with a free seat */
    PlayerInfo players[LISTED_PLAYERS_MAX]; /* those in no full team, the reader among them */
} TeamList;

typedef enum { SIGNAL_COUNT_IN, SIGNAL_LOOK, SIGNAL_KIND_COUNT } SignalKind;

/* "3, 2, 1" or "look here". The server sets `seat` and `tick`. */
typedef struct {
    SignalKind kind; /* or one from a later release, which is ignored */
    uint8_t seat;    /* the sender's */
    uint32_t tick;   /* the room tick of the count's "go", or at which the point was given */
    Vec2 point;      /* of SIGNAL_LOOK, in metres; it is sent to the nearest 1/32 */
} TeamSignal;

/* Each writes or reads the fields of one message, as `bits` does. */
void serialize_team_request(BitStream *bits, TeamRequest *request);
void serialize_team_status(BitStream *bits, TeamStatus *status);
void serialize_team_list(BitStream *bits, TeamList *list);
void serialize_team_signal(BitStream *bits, TeamSignal *signal);
