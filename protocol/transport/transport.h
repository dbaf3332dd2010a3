/* The transport interface: packets to and from numbered peers, on reliable and unreliable channels.
 * A server has listening transports, with many peers. A client's has one peer, number 0. */
#pragma once

#include "protocol/codec/query.h"
#include "protocol/transport/address.h"
#include "protocol/transport/network_simulator.h"
#include "protocol/transport/reject_reason.h"

enum { TRANSPORT_PEERS_MAX = 4095, TRANSPORT_TIMEOUT_SECONDS = 10 };

typedef struct Transport Transport;
typedef uint16_t PeerId; /* below the transport's `peer_count`, and reused after a disconnect */

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_RECEIVED, TRANSPORT_DISCONNECTED } TransportEventKind;

typedef struct {
    TransportEventKind kind;
    PeerId peer;
    Channel channel;
    ByteSpan bytes; /* valid until the next transport_poll */
    bool timed_out; /* a disconnect that the other end did not ask for */
} TransportEvent;

typedef struct {
    uint64_t received_bytes, sent_bytes; /* with the transport's own headers, but not the OS's */
    uint64_t socket_errors;              /* including each packet that was too big to read */
    uint64_t unencodable;                /* messages that could not be encoded, so were not sent */
} TransportTotals;

/* What each kind of transport implements. The functions below say what each must do. */
typedef struct {
    bool (*poll)(Transport *transport, double now, TransportEvent *event);
    void (*send)(Transport *transport, PeerId peer, Channel channel, ByteSpan bytes);
    void (*flush)(Transport *transport); /* may be NULL */
    size_t (*backlog)(const Transport *transport, PeerId peer);
    double (*waited)(const Transport *transport, PeerId peer); /* may be NULL */
    void (*close)(Transport *transport, PeerId peer);
    void (*drop)(Transport *transport, PeerId peer);
    Address (*peer_address)(const Transport *transport, PeerId peer);
    uint32_t (*peers_held)(const Transport *transport);
    /* May be NULL. */
    void (*configure)(Transport *transport, const ServerInfo *info, uint32_t peers_per_address);
    void (*destroy)(Transport *transport);
} TransportOps;

/* The first member of each implementation's own struct. The implementation keeps it up to date. */
struct Transport {
    const TransportOps *ops;
    uint16_t peer_count;
    Address address;         /* where a listener listens */
    uint16_t server_version; /* on a client: the protocol that the server offers; 0 until known */
    uint64_t *rejected;      /* on a listener: its owner's counters, by RejectReason; or NULL */
    TransportTotals totals;
    /* On a client that is not connected: why not, in words for the player; or NULL. It keeps trying
     * to connect until TRANSPORT_DISCONNECTED. */
    const char *obstacle;
};

/* A way to open a client's transport, which is used again for each reconnection. */
typedef struct {
    Transport *(*open)(void *context, Error *error);
    void *context;
} TransportOpener;

/* Takes the next event. Call it until it returns false, and often: it also drives the timers. */
static inline bool transport_poll(Transport *transport, double now, TransportEvent *event)
{
    return transport->ops->poll(transport, now, event);
}

/* Queues a copy, which may wait for transport_flush. Only CHANNEL_LIVE may lose or reorder it. */
static inline void transport_send(Transport *transport, PeerId peer, Channel channel,
                                  ByteSpan bytes)
{
    transport->ops->send(transport, peer, channel, bytes);
}

static inline void transport_flush(Transport *transport)
{
    if (transport->ops->flush)
        transport->ops->flush(transport);
}

/* The bytes that are still held for the peer: queued, or sent and not yet acknowledged. */
static inline size_t transport_backlog(const Transport *transport, PeerId peer)
{
    return transport->ops->backlog(transport, peer);
}

static inline bool transport_times_arrivals(const Transport *transport)
{
    return transport->ops->waited != NULL;
}

/* On a listener: the seconds for which the peer's newest packet lay unread. 0 if it cannot tell. */
static inline double transport_waited(const Transport *transport, PeerId peer)
{
    return transport_times_arrivals(transport) ? transport->ops->waited(transport, peer) : 0;
}

/* Disconnects once what is queued has arrived. TRANSPORT_DISCONNECTED follows. */
static inline void transport_close(Transport *transport, PeerId peer)
{
    transport->ops->close(transport, peer);
}

/* Frees the peer at once, with no event at this end. The other end sees a timeout. */
static inline void transport_drop(Transport *transport, PeerId peer)
{
    transport->ops->drop(transport, peer);
}

static inline Address transport_peer_address(const Transport *transport, PeerId peer)
{
    return transport->ops->peer_address(transport, peer);
}

/* Counts the peers that are connecting, connected or disconnecting. */
static inline uint32_t transport_peers_held(const Transport *transport)
{
    return transport->ops->peers_held(transport);
}

/* Tells a listener what to answer to queries, and how many peers one address may hold. */
static inline void transport_configure(Transport *transport, const ServerInfo *info,
                                       uint32_t peers_per_address)
{
    if (transport->ops->configure)
        transport->ops->configure(transport, info, peers_per_address);
}

/* Tells its peers, once, without waiting. Accepts NULL. */
static inline void transport_destroy(Transport *transport)
{
    if (transport)
        transport->ops->destroy(transport);
}

static inline Address transport_address(const Transport *transport)
{
    return transport->address;
}

static inline uint16_t transport_server_version(const Transport *transport)
{
    return transport->server_version;
}

static inline TransportTotals transport_totals(const Transport *transport)
{
    return transport->totals;
}
