/* Reconnection. When the server falls silent, a second connection tries to resume the player's
 * place. The first is kept meanwhile, since most silences end by themselves. */
#pragma once

#include "client/net/connection.h"
#include "client/net/download/download.h"

typedef struct {
    uint64_t down_bytes, up_bytes;
    uint32_t rejected;
} Traffic;

/* All zero is ready to use. */
typedef struct {
    Connection pending; /* all zero unless an attempt is under way */
    double heard;       /* when the server last showed that it hears this client */
    double welcomed;    /* when it welcomed the present connection */
    double next_try;    /* the earliest time for another attempt */
    double silence;     /* seconds since `heard` while reconnecting, and otherwise 0 */
    int stalls;         /* connections in a row that ended as if a large datagram could not pass */
    Traffic closed;     /* summed over the connections that are over */
} Reconnect;

typedef enum {
    RECONNECT_NOTHING,
    RECONNECT_RESUMED,  /* on a new connection, in the same place */
    RECONNECT_REJOINED, /* on a new connection, as a newcomer: the server may have restarted */
    RECONNECT_FAILED,   /* the connection's `failure` and `cause` say why */
} ReconnectOutcome;

void reconnect_destroy(Reconnect *reconnect);

/* Closes `connection` and any attempt to replace it, so as to start over with another server. */
void reconnect_reset(Reconnect *reconnect, Connection *connection);

/* Watches `connection` for silence. When another takes its place, `welcome` is that one's first
 * message. */
ReconnectOutcome reconnect_update(Reconnect *reconnect, Connection *connection,
                                  ConnectParams *params, double now, Message *welcome);

typedef enum { PATH_SOUND, PATH_NARROW, PATH_UNUSABLE } PathVerdict;

/* After RECONNECT_RESUMED, judges whether the network drops large datagrams. On such a path
 * snapshots flow and each reconnection succeeds, only to stall on the same message. PATH_NARROW
 * means that it was a file that play can do without. PATH_UNUSABLE sets `error`. */
PathVerdict reconnect_judge_path(Reconnect *reconnect, const Downloads *downloads, Error *error);

/* The traffic of `connection` and of all before it. */
Traffic reconnect_traffic(const Reconnect *reconnect, const Connection *connection);
