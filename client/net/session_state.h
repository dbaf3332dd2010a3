/* What the files that make up a Session share. Nothing outside client/net includes it. */
#pragma once

#include "client/net/connection.h"
#include "client/net/download.h"
#include "client/net/frames.h"
#include "client/net/prediction.h"
#include "client/net/session.h"
#include "client/net/timing.h"

enum { EVENTS_MAX = 128 };

typedef struct {
    CourseHash course;
    uint32_t asked_ms; /* the time on the board when it was last fetched */
    Replay replay;
    Job *check; /* of one that has arrived, or NULL */
} KeptReplay;

struct Session {
    SessionStatus status;
    Destination destination;
    InputSource *source; /* the config's */
    InputSource *input;  /* that, or NULL while watching */
    void *context;

    Job *lookup; /* until it is done, there is no connection */
    Connection connection;
    Connection spare;      /* all zero unless it is trying to take the other's place */
    double heard;          /* when the server last showed that it hears this client */
    double welcomed;       /* when the present connection was */
    double download_moved; /* when a file was last asked for, or a piece of one came */
    int stalls;       /* connections in a row that ended as if a large datagram could not pass */
    bool narrow_path; /* files cannot pass, so those that play can do without are not fetched */
    NetStats earlier; /* the traffic of connections that are over */
    uint32_t result_start,
        saved_start; /* of the player's last, since a reconnection repeats them */
    double now;      /* of the update under way */
    Timing timing;
    double next_send, next_list, next_presence;
    uint32_t moved_tick; /* as in the last Moved */
    bool awaits_round;   /* the first since then */

    Course *course; /* the present round's, or NULL */
    Course *given;  /* by the config, or NULL */
    Shelf *shelf, own_shelf;
    Download downloads[PARCEL_KIND_COUNT];
    KeptReplay record, best;
    bool restart_wanted;
    Badge *badges; /* by slot */
    size_t badge_count, badge_capacity;

    SessionEvent events[EVENTS_MAX];
    uint32_t events_taken, events_added;

    Prediction prediction;
    Frames frames;
};

void session_send(Session *session, Message *message);
/* The replays behind the board are then fetched again when next wanted. */
void session_cancel_downloads(Session *session);
void session_fail(Session *session, const Error *error);
/* Fails as that connection did. */
void session_lose(Session *session, const Connection *connection);

/* rejoin.c: notices silence, and reconnects. */
void rejoin_update(Session *session, double now);

/* inbox.c: acts on a message from the server. */
void inbox_receive(Session *session, const Message *message);
void inbox_add_event(Session *session, SessionEvent event);

/* talk.c: acts on a message about chat, rooms or the vote. False for any other. */
bool talk_receive(Session *session, const Message *message);
/* Forgets the room that was left. */
void talk_move(Session *session, const Moved *moved);

/* course_supply.c: finds the round's course or asks for it, and takes it when it has arrived. */
void course_supply_find(Session *session);
void course_supply_receive(Session *session, ParcelId id, Bytes bytes);

/* record_supply.c: takes a replay that has arrived, unless it is false. */
void record_supply_receive(Session *session, ParcelId id, Bytes bytes);

/* own_run.c: starts runs when they are due, and steps the present one up to the clock. */
void own_run_update(Session *session, double seconds);
