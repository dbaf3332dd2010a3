/* The server without its loop: it reads no clock, and waits for nothing. */
#pragma once

#include "protocol/crypto/handshake.h"
#include "server/clients/bans.h"
#include "server/clients/chat.h"
#include "server/clients/rate_limits.h"
#include "server/room/room_manager.h"

typedef struct Reloader Reloader;

typedef enum { CLIENT_FREE, CLIENT_HANDSHAKING, CLIENT_JOINED, CLIENT_LEAVING } ClientState;

/* One peer of the link, or a member who is away: that is CLIENT_JOINED, with no link in its wire.
 */
struct Client {
    ClientState state;
    uint32_t id; /* once joined; higher for each who joins */
    ResumeToken
        token; /* once joined: random, except that its last byte counts the client's moves */
    Address address;
    RateLimiter messages, switches;
    ChatLimits chat_limits;
    FoldedName folded_name; /* once joined */
    bool wants_rooms;
    PeerChannel peer_channel;
    Handshake handshake;
    Join held_join;      /* while it is greeting, and reconnect_reclaim has no answer yet */
    uint32_t held_since; /* the tick at which that came; 0 if there is none */
    Member *member;      /* once joined */
    uint32_t deadline; /* the tick at which a client that is greeting, away or leaving is dropped */
};

struct Server {
    ServerSettings settings;
    char data[PATH_SIZE]; /* the folder, which exists */
    Identity identity;
    Transport *transport;
    RecordQueue *records;
    PasswordThrottle password_throttle;
    Mutes mutes;
    Bans bans;
    uint32_t last_client_id;
    uint32_t
        first_spectate_only_id; /* from this id on, clients may only watch; 0: anyone may play */
    RoomManager room_manager;
    Reloader *reloader; /* while a loop runs it */
    Client *clients;    /* by peer, and after those the ones who are away */
    uint16_t peer_count, client_count;
    uint32_t joined;
    uint32_t tick; /* every room's */
    double now;    /* as last given */
    uint64_t rejected[REJECT_COUNT];
};

Server *server_create(const ServerSettings *settings, Error *error);
void server_destroy(Server *server);

/* Empties the socket. */
void server_read(Server *server, double now);
/* Does that, runs the ticks, and sends. With no ticks due, it does nothing. */
void server_advance(Server *server, uint32_t ticks, double now);

/* Whether ticks would change nothing that matters until a datagram or an order comes. */
bool server_can_sleep(const Server *server);

/* Gives the link the present limits and status. Ticks do so four times a second. */
void server_update_transport(Server *server);

/* Tells every client that the server is stopping. */
void server_disconnect_all(Server *server);
