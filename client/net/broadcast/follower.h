/* Follows a room's broadcast: it says what to fetch, steps the runs, and keeps a playhead that can
 * pause and rewind. It has no socket and reads no clock: `now` is seconds on any steady one. It
 * never gives up, so its owner decides how long to bear the status's `trouble`. */
#pragma once

#include "client/game/room_view.h"
#include "client/game/scene.h"
#include "client/net/broadcast/request.h"

typedef enum {
    AIRED_ROUND,    /* the status has its round and standings; one phase may be told again */
    AIRED_FINISH,   /* with the hash that the follower computed, which is the server's too */
    AIRED_MISHAP,   /* a crane's strike or a racer's fall; `result` has the run's clock */
    AIRED_NOTICE,   /* a gap, a restart, or a search that found nothing */
    AIRED_MISMATCH, /* a run did not go as it did on the server */
} AiredEventKind;

typedef struct {
    AiredEventKind kind;
    Result result;    /* of a finish or a mishap */
    bool followed;    /* that is the run which is being followed */
    const char *text; /* of a notice or a mismatch */
} AiredEvent;

typedef struct {
    const char *room;   /* NULL: the server's first */
    const char *follow; /* a player's name, or NULL */
    /* Plays each segment as soon as it has come, skips none, and fetches no looks. It tells only of
     * what follows the newest segment, less `rewind_seconds`. */
    bool unpaced;
    uint32_t rewind_seconds;
    /* Called from within the follower's functions. It may only read the follower. */
    void (*listener)(void *context, const AiredEvent *event);
    void *context;
} FollowerDef;

typedef struct {
    bool connected;       /* an index has come, at some time */
    Error trouble;        /* what keeps the broadcast from coming; or empty */
    double trouble_since; /* meaningful while there is trouble */
    bool quiet;           /* all is played, and the room has sent nothing for some seconds */
    uint32_t delay_seconds;

    bool live, paused;
    bool seeking, searching; /* it waits for segments, to jump or to find a mishap */
    uint32_t jumps;          /* rises with each jump in time */
    /* In segments, which last about a second: the playhead, and what can be reached. */
    double position, oldest, newest;

    GameKind game;
    Round round;
    Standings standings;
    int on_air;               /* runs; in a big room that is fewer than are ranked */
    char followed[NAME_SIZE]; /* whose run is shown, or "" */
} FollowerStatus;

typedef struct Follower Follower;

Follower *follower_create(const FollowerDef *def);
void follower_destroy(Follower *follower);

/* Returns whether there is something to fetch on that lane. Each request must get one answer. */
bool follower_request(Follower *follower, FetchLane lane, double now, BroadcastRequest *request);
void follower_receive(Follower *follower, FetchLane lane, const FetchResult *result, double now);
/* Moves the playhead. Call it about 60 times a second. */
void follower_update(Follower *follower, double now);

const FollowerStatus *follower_status(const Follower *follower);
/* At the playhead. Its course is NULL until something has been played, and is otherwise valid until
 * the follower next receives or updates. */
void follower_scene(const Follower *follower, Scene *scene);
/* Both last as long as the follower. */
RoomView follower_room_view(const Follower *follower);
RunChooser follower_run_chooser(Follower *follower);

/* Follows that player whenever they are on air. "" follows anyone, people before bots. */
void follower_follow(Follower *follower, const char *name);
void follower_pause(Follower *follower, bool paused);
/* To a position as in the status. Near the newest it is live again. */
void follower_seek(Follower *follower, double position);
/* To just before the followed player's last strike or fall on this course, and plays from there. */
void follower_rewind_to_mishap(Follower *follower);
void follower_catch_up(Follower *follower);
