/* The client's session with a server: connection, clock sync, prediction and interpolation. Work
 * that may block runs as a Job. It reads no clock: `now` is seconds on any steady one. */
#pragma once

#include "client/game/room_view.h"
#include "client/game/scene.h"
#include "client/net/download/course_cache.h"
#include "client/net/prediction.h"
#include "client/net/session_status.h"
#include "protocol/codec/class_messages.h"
#include "protocol/transport/transport.h"
#include "shared/crypto/password.h"
#include "shared/replay/driver.h"
#include "shared/replay/replay.h"

typedef struct Session Session;

typedef struct {
    const char *address; /* HOST[:PORT], or ws://HOST:PORT/ws */
    const char *room;    /* NULL: the server's first, or "team" if a team is named */
    const char *name;
    bool bot;      /* a bot has a key of its own, derived from the user's and its name */
    Driver driver; /* of a bot */
    bool spectator;
    Outfit outfit;
    const char *team; /* to join on arrival; "": whoever is waiting, if the room has teams */
    bool has_seat;    /* otherwise any seat will do */
    uint8_t seat;
    Password password;
    bool own_server; /* this program started it, so its key need not be remembered */
    bool unpinned;   /* nor need it be if this program came from there, as a page does */
    NetworkConditions bad_link;
    InputSource *input; /* unused while watching */
    void *context;
    bool scripted;        /* `input` looks only at the tick, and nothing is drawn: see Prediction */
    const Course *course; /* used whenever its hash matches, or NULL; it is retained */
    CourseCache *course_cache; /* one to share, which outlives the session, or NULL */
    /* If set, it opens the transport: `address` is then only a label, and `bad_link` is unused. */
    TransportOpener opener;
} SessionConfig;

/* Resolves the address, and starts to connect. The config's texts are copied. Where jobs have
 * threads, a bad address or key may show only later, as SESSION_FAILED. */
Session *session_create(const SessionConfig *config, double now, Error *error);
/* Tells the server that it is leaving. */
void session_destroy(Session *session);

/* Receives, steps the ticks that are due, and sends. Call it at least 60 times a second. */
void session_update(Session *session, double now);

const SessionStatus *session_status(const Session *session);
/* Takes the oldest event, if there is one. Only the newest 128 are kept. */
bool session_poll(Session *session, SessionEvent *event);
/* As of the last update. A player who has finished a heat is shown the others meanwhile. */
void session_scene(const Session *session, Scene *scene);
/* The room's cranes, as of the last update. False until session_watch_class has been answered. */
bool session_class(const Session *session, ClassReport *report);

/* The run that the player is in. The pointers are valid until the next update. */
typedef struct {
    RunId id;
    const Course *course;
    const InputTrack *inputs; /* of every seat */
    uint32_t ticks;           /* for which those are known */
} OwnRun;

/* False if there is none, or a team's inputs were missed. */
bool session_own_run(const Session *session, OwnRun *run);

/* The name is empty while it is not known. */
PlayerInfo session_player_info(const Session *session, uint16_t slot);
/* The name of the player in `slot`, and of any partners, as "Ann + Bo". Returns `out`. */
const char *session_joint_name(const Session *session, uint16_t slot, const Partners *partners,
                               char out[JOINT_NAME_SIZE]);

/* It lasts as long as the session. */
RoomView session_room_view(const Session *session);

/* The server's record (DOWNLOAD_RECORD) or the player's own best there (DOWNLOAD_BEST) on the
 * round's course, verified. NULL while there is none. Call it every frame: it fetches the replay
 * when the status's board shows a new time. Valid until the next update; `hash` tells one from
 * another. */
const Replay *session_replay(Session *session, DownloadKind kind);

/* The verified replay of the faster (0) or the slower (1) run of the cup's closest finish. NULL
 * until it has arrived. Call it every frame, from the last podium on. Valid until the next update.
 */
const Replay *session_closest_replay(Session *session, int which);
