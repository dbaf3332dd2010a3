/* A server's settings: everything that its host can choose. */
#pragma once

#include "protocol/codec/lobby_messages.h"
#include "protocol/codec/role.h"
#include "shared/base/options.h"
#include "shared/bot/bot_level.h"
#include "shared/course/course.h"
#include "shared/crypto/password.h"

enum { CLIENTS_MAX = 4000, BOTS_MAX = 64, BOTS_UNSET = BOTS_MAX + 1, ROOMS_MAX = 16 };

enum { PUBLIC_URL_SIZE = 256, CLASS_HEAT_SECONDS = 600 };

#define DEFAULT_DATA_FOLDER "server" /* within the user's data folder */

typedef enum { MODE_RACE, MODE_PRACTICE, MODE_CRANE, MODE_TEAM, MODE_COUNT } RoomMode;

extern const char *const mode_names[MODE_COUNT];

/* Who may join over WebSocket. */
typedef enum {
    WEBSOCKET_AUTO, /* those who can reach the address that the UDP port is bound to */
    WEBSOCKET_OPEN, /* all who can reach the pages */
    WEBSOCKET_OFF,
    WEBSOCKET_MODE_COUNT,
} WebSocketMode;

extern const char *const websocket_mode_names[WEBSOCKET_MODE_COUNT];

enum { SCORING_PLACES_MAX = 32, HEAT_POINTS_MAX = 100, ENTRANTS_MAX = 1024, ADVANCE_MAX = 128 };

/* One line of an entry list: a key, or else a name, which stands for its owner. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; /* empty if it is a key */
} ListedEntrant;

/* How a tournament's room plays. All zero is an ordinary room's way. */
typedef struct {
    uint32_t cup_heats, warmup_seconds; /* 0: the usual */
    uint8_t points[SCORING_PLACES_MAX]; /* by place */
    uint8_t scoring_places;             /* 0: the usual points */
    bool no_votes, referee_starts;
    int64_t opens, closes; /* of its qualifying board, in seconds since 1970; 0 for none */
    uint32_t advance;      /* so many of its best go on to `advance_to` */
    char advance_to[NAME_SIZE];
} TournamentRules;

typedef struct {
    TournamentRules rules;
    const char *password_file, *spectator_password_file, *entry_list_file; /* NULL: none */
    Password password, spectator_password;
    const ListedEntrant *entrants;
    size_t entrant_count;
    bool closed_to_spectators; /* but for entrants, and those with `spectator_password` */
    bool people_only;          /* declared bots may not play */
} TournamentSettings;

enum { BROADCAST_RUNS_MAX = 64, BROADCAST_DELAY_MAX = 600 };

typedef enum {
    ON_AIR_AUTO, /* for those who could join as spectators without a password */
    ON_AIR_YES,
    ON_AIR_NO,
    ON_AIR_COUNT,
} OnAir;

extern const char *const on_air_names[ON_AIR_COUNT];

/* Reads "auto", or any word for yes or no that a switch takes. */
bool on_air_parse(const char *text, OnAir *on_air, Error *error);

/* A room's own `on_air` overrides the server's, and the longer of the two delays holds. */
typedef struct {
    OnAir on_air;
    uint32_t delay_seconds;
} BroadcastSettings;

typedef struct {
    char name[NAME_SIZE];
    BroadcastSettings broadcast;
    RoomMode mode;
    bool heats;          /* of a team room; the other modes leave no choice */
    bool knockout;       /* of a race room */
    bool start_together; /* it has heats, which the host starts */
    bool keep_attempts;
    TournamentSettings tournament;
    uint32_t heat_seconds;            /* 0: the course's limit, or in a class CLASS_HEAT_SECONDS */
    uint32_t bots;                    /* BOTS_UNSET: the server's number */
    StringList rotation;              /* empty: the built-in one */
    const char *file;                 /* for errors: the file that defines the room */
    int line, lines[STRING_LIST_MAX]; /* for errors: the lines of the room and its courses */
} RoomSettings;

typedef struct {
    const char *bind;
    uint32_t port;
    const char *port_hint;  /* tells how to choose another, if it is in use; may be NULL */
    const char *store;      /* a database's URL, which may hold a password; NULL: the data folder */
    const char *data;       /* the folder for its key and records; NULL: the default */
    const char *http;       /* ADDR:PORT for the web pages; NULL: none */
    const char *web_root;   /* the browser game's folder; NULL: the installed or just-built one */
    const char *public_url; /* the site as visitors reach it, ending in "/"; NULL: not given */
    bool upnp;              /* ask the router to forward the ports */
    uint32_t upnp_lease;    /* for so many seconds at a time */
    WebSocketMode websocket;
    BroadcastSettings broadcast;
    uint32_t broadcast_runs;    /* on air at once, in each room */
    StringList trusted_proxies; /* addresses and networks whose X-Forwarded-For is believed */
    RoomSettings rooms[ROOMS_MAX];
    size_t room_count;  /* 0: one room of each mode */
    StringList courses; /* these replace the rotation of each room that plays their game */
    uint32_t bots;      /* in each room */
    bool bots_override; /* even in one with its own number, unless that is a tournament's */
    BotLevel bot_level;
    bool knockout; /* in every race room */
    bool lobby;    /* a cup waits for people to be ready */
    bool announce_joins;
    bool hold_copies; /* a run that copies another waits for a moderator */
    bool resume_cups; /* in ordinary rooms too, a cup goes on after a quick restart */
    uint32_t flight_seconds, vote_seconds, ceremony_seconds; /* 0 for none */
    char name[TITLE_SIZE];
    uint32_t min_protocol; /* the lowest version that may join */
    Password password;
    const char *password_file;     /* where `password` is read from; NULL: none */
    StringList staff[STAFF_COUNT]; /* the keys that have each role */
    bool kick_votes;
    uint32_t max_clients, max_per_address;
    uint32_t handshake_seconds; /* from connecting to joining */
    uint32_t message_rate;      /* messages per second, from each client */
    uint32_t backlog_kib;       /* sent to a client, and not yet acknowledged */
    char welcome[WELCOME_SIZE]; /* UTF-8, with newlines between its lines */
    uint32_t chat_per_minute;   /* lines from each client; 0 turns chat off */
    uint32_t chat_burst;        /* lines that a client may send at once */
    uint32_t chat_mute_seconds; /* the mute for flooding after a warning */
    const char *result_hook;    /* a shell command that is given each result; NULL: none */
    uint32_t result_hook_seconds;
    bool strict;  /* two courses with one name are an error, not a warning */
    void **owned; /* see server_settings_keep */
    size_t owned_count, owned_capacity;
} ServerSettings;

ServerSettings server_settings_default(void);
/* Returns a copy of `text` that the settings own. A copy of the struct only borrows such texts, so
 * the original must outlive it. */
char *server_settings_keep(ServerSettings *settings, const char *text);
/* The same for any memory from `allocate`, which they take over. Returns it. */
void *server_settings_own(ServerSettings *settings, void *memory);
/* NULL unless a configuration file defines that room. */
const RoomSettings *server_settings_room(const ServerSettings *settings, const char *name);
/* Whether some room's best go on to that one. */
bool server_settings_advance_to(const ServerSettings *settings, const char *room);
/* Stretches the server's password and the rooms', as password_stretch does. */
bool server_settings_stretch(ServerSettings *settings, PublicKey server, Error *error);
/* Sets `public_url`, unless `url` is no http or https address of a folder. */
bool server_settings_set_public_url(ServerSettings *settings, const char *url, Error *error);
/* Frees what they own. */
void server_settings_clear(ServerSettings *settings);
