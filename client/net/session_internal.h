/* What the files that make up a Session share. Nothing outside client/net includes it. */
#pragma once

#include "client/net/clock_sync.h"
#include "client/net/connection.h"
#include "client/net/download.h"
#include "client/net/interpolation.h"
#include "client/net/prediction.h"
#include "client/net/session.h"

enum { EVENTS_MAX = 128 };

typedef struct {
    CourseHash course;
    uint32_t asked_ms; /* the time on the board when it was last fetched */
    Replay replay;
    Job *check; /* of one that has arrived, or NULL */
} CachedReplay;

struct Session {
    SessionStatus status;
    ConnectParams params;
    InputSource *source; /* the config's */
    InputSource *input;  /* that, or NULL while watching */
    void *context;

    Job *lookup; /* until it is done, there is no connection */
    Connection connection;
    Connection pending;    /* all zero unless it is trying to take the other's place */
    double heard;          /* when the server last showed that it hears this client */
    double welcomed;       /* when the present connection was */
    double download_moved; /* when a file was last asked for, or a piece of one came */
    int stalls;       /* connections in a row that ended as if a large datagram could not pass */
    bool narrow_path; /* files cannot pass, so those that play can do without are not fetched */
    NetStats earlier; /* the traffic of connections that are over */
    uint32_t result_start,
        saved_start; /* of the player's last, since a reconnection repeats them */
    double now;      /* of the update under way */
    ClockSync clock_sync;
    double next_send, next_list, next_presence;
    uint32_t moved_tick; /* as in the last RoomChanged */
    bool awaits_round;   /* the first since then */

    Course *course; /* the present round's, or NULL */
    Course *given;  /* by the config, or NULL */
    CourseCache *course_cache, own_course_cache;
    Download downloads[DOWNLOAD_KIND_COUNT];
    CachedReplay record, best;
    bool restart_wanted;
    PlayerInfo *player_infos; /* by slot */
    size_t player_info_count, player_info_capacity;

    SessionEvent events[EVENTS_MAX];
    uint32_t events_taken, events_added;

    Prediction prediction;
    SnapshotBuffer snapshots;
};

void session_send(Session *session, Message *message);
/* The replays behind the board are then fetched again when next wanted. */
void session_cancel_downloads(Session *session);
void session_fail(Session *session, const Error *error);
/* Fails as that connection did. */
void session_lose(Session *session, const Connection *connection);

/* reconnect.c: notices silence, and reconnects. */
void reconnect_update(Session *session, double now);

/* message_handlers.c: acts on a message from the server. */
void session_handle_message(Session *session, const Message *message);
void session_add_event(Session *session, SessionEvent event);

/* lobby_client.c: acts on a message about chat, rooms or the vote. False for any other. */
bool lobby_client_receive(Session *session, const Message *message);
/* Forgets the room that was left. */
void lobby_client_on_room_changed(Session *session, const RoomChanged *moved);

/* course_download.c: finds the round's course or asks for it, and takes it when it has arrived. */
void course_download_find(Session *session);
void course_download_receive(Session *session, DownloadId id, Bytes bytes);

/* replay_download.c: takes a replay that has arrived, unless it is false. */
void replay_download_receive(Session *session, DownloadId id, Bytes bytes);

/* own_run.c: starts runs when they are due, and steps the present one up to the clock. */
void own_run_update(Session *session, double seconds);
