/* The parts of a Session, and the actions that session.c, session_requests.c and message_handlers.c
 * share. The parts know nothing of a Session. Outside client/net, only tests include this. */
#pragma once

#include "client/net/class_buffer.h"
#include "client/net/clock_sync.h"
#include "client/net/download/art_download.h"
#include "client/net/download/course_download.h"
#include "client/net/download/replay_download.h"
#include "client/net/input_pacer.h"
#include "client/net/interpolation.h"
#include "client/net/prediction.h"
#include "client/net/reconnect.h"
#include "client/net/session_status.h"

enum { EVENTS_MAX = 128, JOIN_RETRIES_MAX = 2 };

typedef struct Session {
    SessionStatus status;
    SessionEvent events[EVENTS_MAX];
    uint32_t events_taken, events_added;
    double now; /* of the update under way */

    ConnectParams params;
    Job *lookup; /* of the address and the key; until it is done, there is no connection */
    Connection connection;
    Reconnect reconnect;
    int redirects; /* followed since the last welcome */
    int join_retries;
    InputPacer pacer;

    uint32_t room_changed_tick; /* anything stamped up to this tick is from the room before */
    bool in_round;              /* a round has been announced since joining this room */
    Course *course;             /* that round's, or NULL until it is loaded */
    PlayerInfo *player_infos;   /* by slot */
    size_t player_info_count, player_info_capacity;
    /* The start ticks of the player's last result and save result, which a reconnect repeats. */
    uint32_t result_start, saved_start;

    bool wants_team; /* `team_wanted` is yet to be asked for in this room */
    TeamRequest team_wanted;

    InputSource *input; /* may be NULL */
    void *context;
    Prediction prediction;
    StateAssembly team_state;
    ClockSync clock_sync;
    SnapshotBuffer snapshots;
    bool wants_class;
    ClassBuffer *class_reports; /* NULL until they are first wanted */

    Downloads downloads;
    CourseDownload course_download;
    ArtDownload art_download;
    ReplayDownload record, best, closest[2];
} Session;

/* Does nothing before the server's welcome. */
void session_send(Session *session, Message *message);
/* Whether the protocol agreed with the server has that message. */
bool session_can_send(const Session *session, MessageType type);
/* Sends a message that holds only the round's number, if the protocol has it. */
void session_send_for_round(Session *session, MessageType type);
void session_fail(Session *session, const Error *error);
void session_add_event(Session *session, SessionEvent event);

/* Asks the server to follow the player whose name is the status's `wanted`. */
void session_send_follow(Session *session);

/* Tells the server whether class reports are wanted, if it has them. */
void session_send_class_request(Session *session);

/* Sends the request, or refuses it if the server has no teams. */
void session_send_team_request(Session *session, TeamRequest request);
void session_note_team_refusal(Session *session, const char *reason);

/* If the round's course is still missing, looks for it, and tells the server once it is loaded. */
void session_load_course(Session *session);
/* Lets go of the course, and starts to load the present round's. */
void session_reload_course(Session *session);
/* Replays are fetched again when they are next wanted. */
void session_cancel_downloads(Session *session);
/* Forgets all about the room that was left. */
void session_leave_room(Session *session, const RoomChanged *change);
