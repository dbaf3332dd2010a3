/* The player's own server, for playing alone and for hosting. It runs inside this process, and no
 * function here waits for it. native/local_server.c gives it a thread and the real event loop. A
 * platform without those can step the core server from local_server_update, with server_adapter.h
 * doing the rest. */
#pragma once

#include "protocol/transport/transport.h"
#include "shared/bot/bot_level.h"
#include "shared/course/course.h"
#include "shared/crypto/password.h"

enum { LOCAL_COURSES_MAX = 64, LOCAL_ROOMS_MAX = 8, LOCAL_CLIENTS_MAX = 256 };

typedef struct {
    uint16_t port;         /* on every interface; 0: a free one on loopback, for playing alone */
    char name[TITLE_SIZE]; /* empty: the default */
    Password password;
    uint32_t bots;                          /* in each room */
    const char *courses[LOCAL_COURSES_MAX]; /* names or paths; none: the default rotations */
    int course_count;
    BotLevel bot_level;
    bool pages; /* serve the site and the browser game, on TCP at the same port number */
    bool upnp;  /* ask the router to forward the ports */
} LocalServerOptions;

typedef struct {
    char name[NAME_SIZE], title[TITLE_SIZE];
    CourseHash hash;
} LocalCourse;

/* A room as it is set, even if a heat under way delays the latest change. */
typedef struct {
    char name[NAME_SIZE];
    char course[NAME_SIZE]; /* being played */
    bool heats, teams, knockout;
    uint32_t bots;
    BotLevel bot_level;
    LocalCourse rotation[LOCAL_COURSES_MAX];
    int rotation_count;
} LocalRoom;

typedef struct {
    uint32_t id;
    char name[NAME_SIZE], room[NAME_SIZE];
    Address address;
    bool spectator;
} LocalClient;

enum { LOCAL_LINK_SIZE = 64, LOCAL_NOTE_SIZE = 512, LOCAL_QR_SIZE_MAX = 41 };

/* What to tell friends. A text is empty where there is nothing to say. */
typedef struct {
    char link[LOCAL_LINK_SIZE];      /* empty until the router has answered, if it was asked */
    char address[ADDRESS_TEXT_SIZE]; /* for the desktop game, through the router */
    char note[LOCAL_NOTE_SIZE]; /* sentences: how far the link works, and what the router did */
    bool trouble;               /* the note says why friends cannot get in */
    int qr_size;                /* the link's QR code, in modules a side, with its margin */
    bool qr_dark[LOCAL_QR_SIZE_MAX][LOCAL_QR_SIZE_MAX];
} LocalInvitation;

/* A copy of the server's state. */
typedef struct {
    char address[ADDRESS_TEXT_SIZE]; /* for this process to join */
    TransportOpener opener;          /* the way in, where there are no sockets */
    uint16_t port;
    bool open_to_spectators;
    LocalInvitation invitation;
    LocalRoom rooms[LOCAL_ROOMS_MAX];
    int room_count;
    LocalClient clients[LOCAL_CLIENTS_MAX]; /* the player included */
    int client_count;
} LocalServerStatus;

typedef enum {
    HOST_NEXT_COURSE,
    HOST_START_HEAT,
    HOST_SET_BOTS,
    HOST_SET_BOT_LEVEL,
    HOST_SET_KNOCKOUT,
    HOST_KICK,
    HOST_OPEN, /* to spectators */
    HOST_CLOSE,
    HOST_RELOAD, /* the course files */
} HostCommandKind;

typedef struct {
    HostCommandKind kind;
    char room[NAME_SIZE], course[NAME_SIZE];
    uint32_t number; /* of bots, a BotLevel, a client's id, or 1 for a knockout */
    /* The outcome: */
    bool ok;
    Error error;
} HostCommand;

typedef struct LocalServer LocalServer;

/* Copies the options. A failure to start comes from local_server_update. */
LocalServer *local_server_create(const LocalServerOptions *options);
/* The server stops and saves its records in the background. Accepts NULL. */
void local_server_destroy(LocalServer *server);
/* Waits until every destroyed server has done so. Call it before the program ends. */
void local_servers_finish(void);

/* Call it every frame. Fails if the server could not start. */
bool local_server_update(LocalServer *server, Error *error);
/* NULL until the server has started. Updates refresh it several times a second. */
const LocalServerStatus *local_server_status(const LocalServer *server);

/* The game clock in seconds, which stands still during a pause. Run the session on it. */
double local_server_time(const LocalServer *server);
void local_server_set_paused(LocalServer *server, bool paused);

/* Commands run in order. Fails if too many outcomes have yet to be polled. */
bool local_server_send(LocalServer *server, HostCommand command);
/* Takes the oldest command that has ended. The status already shows its effect. */
bool local_server_poll(LocalServer *server, HostCommand *command);
/* Whether every command that was sent has been polled. */
bool local_server_is_settled(const LocalServer *server);

typedef struct {
    char address[ADDRESS_TEXT_SIZE], interface[32];
} SharedAddress;

/* Lists where other machines can reach a server that has started. Returns how many it wrote. */
int local_server_addresses(const LocalServer *server, SharedAddress *addresses, int capacity);
