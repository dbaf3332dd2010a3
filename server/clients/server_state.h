/* The server's state: its clients, and all that handling their messages needs. The modules of this
 * folder work on it, and server/server.c drives them. */
#pragma once

#include "protocol/crypto/handshake.h"
#include "protocol/server_list.h"
#include "server/clients/bans.h"
#include "server/replication/replication.h"
#include "server/room/rollover.h"
#include "server/room/room_manager.h"
#include "server/settings.h"
#include "shared/base/rate_limiter.h"
#include "shared/platform/file_system.h"

enum { LISTENERS_MAX = 3, MUTES_MAX = 1024, GUESS_BUCKETS = 1024 };
enum { IGNORED_MAX = 16, REQUESTS_MAX = 64, DEPARTURES_KEPT = 256 };

/* Only client_state.c changes a client's state. Its header shows the transitions. */
typedef enum {
    CLIENT_FREE,       /* an unused entry */
    CLIENT_CONNECTED,  /* waiting for its Hello */
    CLIENT_CHALLENGED, /* waiting for its Join; from here on, messages are encrypted */
    CLIENT_JOINING,    /* its Join is verified, and may have to wait for reconnect_reclaim */
    CLIENT_JOINED,     /* in a room */
    CLIENT_AWAY,       /* in a room, but its connection has timed out */
    CLIENT_LEAVING,    /* told why it must go, and waiting for its connection to close */
} ClientState;

/* A client keeps its address in memory for its whole stay, across reconnections. */
typedef struct Client {
    ClientState state;
    uint32_t deadline;          /* the tick at which it times out, unless it is CLIENT_JOINED */
    struct Client **peer_entry; /* its entry in a Listener's `clients`; NULL with no connection */
    PeerChannel peer_channel;
    RateLimiter messages;
    ClientView *view; /* NULL unless it is in a room */

    /* What every packet touches ends here. */
    Address address;
    Handshake handshake;
    Join join;                   /* from CLIENT_JOINING on */
    uint32_t join_tick;          /* when that came */
    char former_room[NAME_SIZE]; /* where reconnect_reclaim found it in a team, or empty */
    TeamRequest former_seat;
    Password password; /* the server's or a room's, if it has proved one */
    bool room_guest; /* it lacks the server's password, so only rooms with its own are open to it */

    /* These hold only while it is in a room. */
    uint32_t id;       /* higher for each client that joins */
    ResumeToken token; /* random, except that its last byte counts the client's room switches */
    FoldedName folded_name;
    bool wants_rooms;
    RateLimiter switches;
    RateLimiter chat_lines, chat_excess, chat_refusals;
    RateLimiter commands, listings;
    PublicKey ignored[IGNORED_MAX]; /* whose chat it does not get, oldest first */
    uint8_t ignored_count;
    struct {
        uint32_t target; /* a client's id, or 0 */
        double until;    /* on the clock of Server.now */
        RateLimiter casts;
    } kick_vote;
} Client;

/* Somebody who is here, or has been. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; /* empty if it is not known */
    uint32_t id;          /* that of their client; 0 if that and the address are not known */
    Address address;
} Person;

/* A chat command or a request for a listing, waiting for server/admin/chat_commands.h. */
typedef struct {
    Client *client;
    uint32_t client_id;
    char line[CHAT_SIZE]; /* without its "/"; empty for a listing */
    ListingRequest listing;
} ClientRequest;

/* A transport that the server listens on. */
typedef struct {
    Transport *transport;
    Client **clients; /* by peer; NULL where there is none */
} Listener;

typedef struct {
    PublicKey key;
    double until; /* on the clock of Server.now */
} Mute;

/* Counts wrong passwords by a keyed hash of the address, so addresses may share a bucket. */
typedef struct {
    uint8_t key[16];
    RateLimiter guesses[GUESS_BUCKETS];
} PasswordThrottle;

/* Told after each tick, while the rooms are as it left them. All zero is nobody. */
typedef struct {
    void (*after_tick)(void *context);
    void *context;
} TickObserver;

typedef struct Server {
    ServerSettings settings;
    Identity identity;
    RecordQueue *records;
    RoomManager room_manager;
    Rollover rollover;
    Replication replication;
    TickObserver tick_observer;

    Listener listeners[LISTENERS_MAX];
    size_t listener_count;
    uint16_t peer_count; /* how many peers a listener needs, and the most that it may have */

    Client *clients;
    uint16_t client_count; /* the entries of `clients` that have ever been used */
    uint32_t joined;       /* the clients that are in a room, including those who are away */
    uint32_t last_client_id;
    uint32_t first_spectate_only_id; /* clients from this id on may only watch; 0 if all may play */

    ClientRequest requests[REQUESTS_MAX];
    size_t request_count;
    Person departures[DEPARTURES_KEPT]; /* a ring */
    uint32_t departure_count, act_count;

    Bans bans;        /* its own: from the data folder's files, and from votes */
    Bans shared_bans; /* the store's, as of this version of them: */
    uint64_t shared_bans_version;
    Mute mutes[MUTES_MAX]; /* for flooding; when it is full, the first to end is replaced */
    PasswordThrottle password_throttle;
    uint64_t rejected[REJECT_COUNT];

    uint32_t tick;           /* the same in every room */
    double now;              /* seconds on a steady clock, as last given */
    uint32_t deferred_ticks; /* as server_ticks_to_defer gave it, until those have been run */
    int64_t date;            /* seconds since 1970; whoever runs the server keeps it up to date */

    char link[LINK_SIZE]; /* to its site, for players to pass on; kept up to date in the same way */

    uint32_t drain_tick;  /* when it began to drain; 0 if it has not */
    ListedServer listing; /* its own item in the list of servers */
    ServerList siblings;  /* the others in that list, while it drains */

    /* The native program sets these. */
    char data[PATH_SIZE];           /* the data folder */
    char store_url[STORE_URL_SIZE]; /* empty if the store is in that folder; never show it */
    Transport *transport;           /* the UDP listener */
    Transport *websocket;           /* NULL unless it serves HTTP */
} Server;
