/* What a session reports to its owner: its present status, and events. */
#pragma once

#include "client/net/listing_client.h"
#include "client/net/lobby_client.h"
#include "client/net/team_client.h"
#include "shared/replay/input_track.h"

typedef enum { SESSION_CONNECTING, SESSION_JOINED, SESSION_FAILED } SessionState;

typedef struct {
    uint32_t corrections, snapshots, rejected, reconnections;
    uint64_t others_seen;          /* summed over the snapshots */
    uint64_t down_bytes, up_bytes; /* UDP payload */
    double rtt, delay;             /* seconds: the round trip, and how far back rivals are drawn */
    double loss;                   /* the share of recent snapshots that never came */
    double lead, lead_target;      /* ticks by which inputs beat their deadline at the server */
} NetStats;

/* Valid for the life of the session; each update refreshes it. */
typedef struct {
    SessionState state;
    Error failure;          /* why it is SESSION_FAILED */
    DisconnectCause cause;  /* of that, if the server gave one */
    Error warning;          /* to show, unless its text is empty: the server's key has changed */
    uint16_t slot;          /* the player's own */
    Round round;            /* this and the rest are valid once SESSION_JOINED */
    Standings standings;    /* session_player_info names their slots */
    Board board;            /* of the round's course; all zero until it comes */
    bool ready;             /* for the coming heat */
    double tick;            /* the room tick on the player's own clock: count down with it */
    char wanted[NAME_SIZE]; /* whom session_follow asked for */
    double downloaded;      /* the share of the course that has arrived, while there is none */
    double silence; /* seconds without the server while it is reconnecting, and otherwise 0 */
    char redirected_to[SERVER_ADDRESS_SIZE]; /* where a closing server last sent it, or empty */
    NetStats stats;

    bool spectator;
    /* A switch that takes a password, and so a new session. Its room is empty if there was none. */
    RoomSwitch locked_room;
    LobbyClient lobby;
    TeamClient teams;
    ListingClient listing;

    /* These are all zero in a room without heats, and with a server of protocol 1. */
    Gathering gathering; /* session_player_info names the slots of both */
    CupTable cup;
    bool rematch; /* the player has asked for one */
} SessionStatus;

typedef enum {
    EVENT_ROUND,  /* a new round or phase: see the status */
    EVENT_RESULT, /* the player's own finish, or one in view */
    EVENT_SAVED,  /* whether the server saved one of the player's finishes */
    EVENT_CHAT,   /* includes the player's own lines, and the server's refusals */
    EVENT_EMOTE,  /* includes the player's own */
    /* To another room, or between playing and watching. There is no course until EVENT_ROUND. */
    EVENT_ROOM_CHANGED,
} SessionEventKind;

typedef struct {
    SessionEventKind kind;
    Result result;
    /* With the player's own result: the inputs that they gave, or NULL. The server may have run
     * others, if some reached it too late. Valid until the next update. */
    const InputTrack *inputs;
    SaveResult saved;
    ChatLine chat;
    PlayerEmote emote;
} SessionEvent;
