/* The client's session with a server: connection, clock sync, prediction and interpolation. Work
 * that may block runs as a Job. It reads no clock: `now` is seconds on any steady one. */
#pragma once

#include "client/game/room_view.h"
#include "client/game/scene.h"
#include "client/net/course_cache.h"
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

/* Both last as long as the session. */
RoomView session_room_view(const Session *session);
RunChooser session_run_chooser(Session *session);

/* The server's record (DOWNLOAD_RECORD) or the player's own best there (DOWNLOAD_BEST) on the
 * round's course, verified. NULL while there is none. Call it every frame: it fetches the replay
 * when the status's board shows a new time. Valid until the next update; `hash` tells one from
 * another. */
const Replay *session_replay(Session *session, DownloadKind kind);

/* The verified replay of the faster (0) or the slower (1) run of the cup's closest finish. NULL
 * until it has arrived. Call it every frame, from the last podium on. Valid until the next update.
 */
const Replay *session_closest_replay(Session *session, int which);

/* Starts a new run, in a team for all its seats. An entrant cannot during a heat. */
void session_restart(Session *session);
/* Asks for the heat to start without waiting for the warm-up's timer. */
void session_ready(Session *session);
/* Takes that back. It does nothing with a server of protocol 1. */
void session_unready(Session *session);
/* Once the cup is over: the player is ready for the next. When all the people have asked, the
 * ceremony ends. */
void session_rematch(Session *session);
/* While watching: moves on to the next run (+1) or back (-1), people before bots. */
void session_follow_next(Session *session, int step);
/* While watching: follows that run until its player leaves. */
void session_follow_slot(Session *session, uint16_t slot);
/* While watching: follows that player whenever they are in the room. "" follows the leader. */
void session_follow(Session *session, const char *name);

/* Whether the server can send class reports. One of protocol 1 cannot. */
bool session_offers_class(const Session *session);
/* Asks for class reports, which come while the player is a spectator of cranes, or stops them. It
 * may be called every frame. */
void session_watch_class(Session *session, bool wanted);
/* The room's cranes, as of the last update. Returns false until a report has come. */
bool session_class(const Session *session, ClassReport *report);

/* To the room. Fails, and sends nothing, unless it is plain text that fits CHAT_SIZE. */
bool session_say(Session *session, const char *text, Error *error);
/* Changes the outfit that others see. It sends nothing if that is the present one. */
void session_dress(Session *session, Outfit outfit);
/* To the room. It counts as a line of chat, and comes back as an EVENT_EMOTE. */
void session_emote(Session *session, Emote emote);
/* Tells the server that the player is there though their run is still, as while they type. It may
 * be called every frame. */
void session_show_presence(Session *session);
/* Keeps the lobby's `rooms` fresh: call it every frame while they are shown. */
void session_list_rooms(Session *session);
/* Whether the server sends listings. One of protocol 1 does not. */
bool session_offers_listings(const Session *session);
/* Keeps the status's `listing` fresh: call it every frame while that is shown. */
void session_ask_listing(Session *session, ListingSubject subject, const char *filter);
/* Asks for another room (NULL: this one), as a player or a spectator. The answer is
 * EVENT_ROOM_CHANGED, or the reason as an EVENT_CHAT. To play, the config must have had an `input`.
 */
void session_switch(Session *session, const char *room, bool spectator);
/* For one of the lobby's `choices`. NO_CHOICE takes the vote back. */
void session_vote(Session *session, uint8_t choice);

/* The status's `teams` shows what comes of these. A refusal is also an EVENT_CHAT. */

/* Joins the team of that name, forming it if need be, or moves to a free seat of one's own team.
 * With "" it pairs the player, and any partners so far, with whoever is waiting. `seat` may be
 * ANY_SEAT. */
void session_team_join(Session *session, const char *name, uint8_t seat);
void session_team_leave(Session *session);
/* Invites the player in that slot. One who has no team is given one. */
void session_team_invite(Session *session, uint16_t slot);
/* Answers the invitation to the team of that name. */
void session_team_answer(Session *session, const char *team, bool accept);
/* To the player's team. `point` is in the course's metres, and only for SIGNAL_LOOK. The server
 * passes on about one signal a second, and no count while another is running. */
void session_signal(Session *session, SignalKind kind, Vec2 point);
