#include "protocol/transport/memory_transport.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

/* An end that has this many bytes unread gets no more unreliable packets, as with a full socket. */
enum { UNREAD_LIVE_MAX = 64 << 10 };

typedef struct MemoryTransport MemoryTransport;

typedef struct QueuedEvent {
    struct QueuedEvent *prev, *next;
    TransportEvent event;
    uint8_t bytes[];
} QueuedEvent;

typedef struct MemoryPeer {
    MemoryTransport *owner;
    struct MemoryPeer *remote; /* the other end; NULL once either has hung up */
    bool held;                 /* until its disconnect has been polled, or it is dropped */
    size_t unread;             /* bytes from the other end that wait in the owner's inbox */
} MemoryPeer;

struct MemoryTransport {
    Transport base;
    QueuedEvent *inbox;
    QueuedEvent *polled; /* holds the bytes of the last event */
    MemoryPeer peers[];
};

static void deliver(MemoryPeer *to, TransportEvent event)
{
    QueuedEvent *queued = allocate(1, sizeof *queued + event.bytes.size);
    if (event.bytes.size > 0)
        memcpy(queued->bytes, event.bytes.bytes, event.bytes.size);
    event.bytes.bytes = queued->bytes;
    event.peer = (PeerId)(to - to->owner->peers);
    queued->event = event;
    to->unread += event.bytes.size;
    DL_APPEND(to->owner->inbox, queued);
}

static void take_from_inbox(MemoryTransport *memory, QueuedEvent *queued)
{
    DL_DELETE(memory->inbox, queued);
    memory->peers[queued->event.peer].unread -= queued->event.bytes.size;
}

static void hang_up(MemoryPeer *peer, bool timed_out)
{
    if (!peer->remote)
        return;
    deliver(peer->remote, (TransportEvent){TRANSPORT_DISCONNECTED, .timed_out = timed_out});
    peer->remote->remote = NULL;
    peer->remote = NULL;
}

static bool poll_event(Transport *transport, double now, TransportEvent *event)
{
    (void)now;
    MemoryTransport *memory = (MemoryTransport *)transport;
    free(memory->polled);
    memory->polled = memory->inbox;
    if (!memory->polled)
        return false;
    take_from_inbox(memory, memory->polled);
    *event = memory->polled->event;
    transport->totals.received_bytes += event->bytes.size;
    if (event->kind == TRANSPORT_DISCONNECTED)
        memory->peers[event->peer].held = false;
    return true;
}

static void send_packet(Transport *transport, PeerId peer, Channel channel, ByteSpan bytes)
{
    MemoryPeer *to = ((MemoryTransport *)transport)->peers[peer].remote;
    if (!to || (channel == CHANNEL_LIVE && to->unread >= UNREAD_LIVE_MAX))
        return;
    transport->totals.sent_bytes += bytes.size;
    deliver(to, (TransportEvent){TRANSPORT_RECEIVED, .channel = channel, .bytes = bytes});
}

static size_t backlog(const Transport *transport, PeerId peer)
{
    const MemoryPeer *remote = ((const MemoryTransport *)transport)->peers[peer].remote;
    return remote ? remote->unread : 0;
}

static void close_peer(Transport *transport, PeerId peer)
{
    MemoryPeer *own = &((MemoryTransport *)transport)->peers[peer];
    if (own->remote)
        deliver(own, (TransportEvent){.kind = TRANSPORT_DISCONNECTED});
    hang_up(own, false);
}

static void drop_peer(Transport *transport, PeerId peer)
{
    MemoryTransport *memory = (MemoryTransport *)transport;
    hang_up(&memory->peers[peer], true);
    memory->peers[peer].held = false;
    for (QueuedEvent *queued = memory->inbox, *next; queued; queued = next) {
        next = queued->next;
        if (queued->event.peer == peer) {
            take_from_inbox(memory, queued);
            free(queued);
        }
    }
}

static Address peer_address(const Transport *transport, PeerId peer)
{
    (void)peer;
    return transport->address;
}

static uint32_t peers_held(const Transport *transport)
{
    uint32_t held = 0;
    for (PeerId peer = 0; peer < transport->peer_count; peer++)
        held += ((const MemoryTransport *)transport)->peers[peer].held;
    return held;
}

static void destroy(Transport *transport)
{
    MemoryTransport *memory = (MemoryTransport *)transport;
    for (PeerId peer = 0; peer < transport->peer_count; peer++)
        hang_up(&memory->peers[peer], false);
    for (TransportEvent event; poll_event(transport, 0, &event);)
        continue;
    free(memory);
}

static MemoryTransport *create(uint16_t peers)
{
    static const TransportOps ops = {.poll = poll_event,
                                     .send = send_packet,
                                     .backlog = backlog,
                                     .close = close_peer,
                                     .drop = drop_peer,
                                     .peer_address = peer_address,
                                     .peers_held = peers_held,
                                     .destroy = destroy};
    MemoryTransport *memory = allocate(1, sizeof *memory + peers * sizeof(MemoryPeer));
    memory->base = (Transport){&ops, peers, .address = address_loopback(0)};
    return memory;
}

Transport *memory_transport_listen(uint16_t peers)
{
    return &create(peers)->base;
}

static void attach(MemoryTransport *owner, MemoryPeer *peer, MemoryPeer *remote)
{
    *peer = (MemoryPeer){owner, remote, .held = true};
    deliver(peer, (TransportEvent){.kind = TRANSPORT_CONNECTED});
}

static Transport *open_connection(void *context, Error *error)
{
    MemoryTransport *listener = context;
    for (PeerId peer = 0; peer < listener->base.peer_count; peer++) {
        if (listener->peers[peer].held)
            continue;
        MemoryTransport *client = create(1);
        client->base.server_version = PROTOCOL_VERSION;
        attach(listener, &listener->peers[peer], client->peers);
        attach(client, client->peers, &listener->peers[peer]);
        return &client->base;
    }
    error_set(error, "the server has no connection free: try again later");
    return NULL;
}

TransportOpener memory_transport_opener(Transport *listener)
{
    return (TransportOpener){open_connection, listener};
}
