/* The server's core. It is given all that it needs: it reads no clock, opens no file or socket, and
 * waits for nothing. So it runs alike in hawser-server, in the window's process and in tests. */
#pragma once

#include "server/clients/server_state.h"

typedef struct {
    const ServerSettings *settings;
    Identity identity;
    Bans bans;
    RecordQueue *records;
    RoomSet *rooms;
    int64_t date; /* seconds since 1970 */
} ServerDef;

/* Takes over the bans, the records and the rooms' courses. The caller still clears the RoomSet. */
Server *server_create(const ServerDef *def);
void server_destroy(Server *server);

/* Takes over a listening transport, which has at most the server's `peer_count` peers. A server can
 * have LISTENERS_MAX of them. */
void server_add_transport(Server *server, Transport *transport);

/* Handles all that the transports have received. */
void server_read(Server *server, double now);
/* Sends what the transports have queued. */
void server_flush(Server *server);
/* Reads, runs the ticks, and flushes. With no ticks due, it does nothing. */
void server_advance(Server *server, uint32_t ticks, double now);

/* Fewer cost too little to matter, and more would make one long tick of three. */
enum { DEFER_CLIENTS_MIN = 16, DEFER_CLIENTS_MAX = 255 };

/* Waking costs a small server more than a tick does. This is how many of the coming ticks send
 * nothing, and so can be run together with the one after them. Whoever defers them says so in
 * `deferred_ticks`. */
uint32_t server_ticks_to_defer(const Server *server);
/* Whether ticks would change nothing that matters until a packet, an admin command or
 * midnight UTC comes. */
bool server_can_sleep(const Server *server);

/* Gives the transports the present limits and status. Ticks do so four times a second. */
void server_update_transport(Server *server);

/* Tells every client that the server is stopping. */
void server_disconnect_all(Server *server);

/* Sums over all the transports. */
uint32_t server_peers_held(const Server *server);
TransportTotals server_traffic(const Server *server);
