#include "protocol/transport/native/websocket_listener.h"

#include "protocol/transport/native/websocket_stream.h"
#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>
#include <uv.h>

enum { ARRIVALS_PER_PASS = 64, ARRIVALS_TAG = TRANSPORT_PEERS_MAX + 1 };
_Static_assert(sizeof(WebSocketArrival) <= PIPE_BUF, "an arrival must cross the pipe in one piece");

static const double keep_alive_interval = 0.5;
static const Rate query_rate = {4, 16};

typedef struct {
    WebSocketStream stream;
    Address address;
    bool needs_flush;
    RateLimiter queries;
} Peer;

/* A pass is all the polls up to the one that returns false. It reads each ready peer once. */
typedef struct {
    bool under_way;
    double now;
    struct epoll_event *ready; /* room for each peer twice, and for the pipe */
    size_t ready_count, next;
    bool next_is_read;
    int arrivals_left;
} Pass;

typedef struct {
    Transport base;
    Peer *peers;
    uint16_t used; /* the entries of `peers` that have ever been used */
    uint32_t held, per_address, epoch;
    ServerInfo info; /* the reply to queries */
    int epoll;
    uv_file arrivals[2]; /* a pipe, so that the tick thread takes no lock */
    double next_keep_alive;
    Pass pass;
} WebSocketListener;

static bool is_open(const Peer *peer)
{
    return peer->stream.framer != NULL;
}

/* Closing a socket would not remove it from epoll while the HTTP server has its own descriptor. */
static void free_peer(WebSocketListener *listener, Peer *peer, bool abort)
{
    epoll_ctl(listener->epoll, EPOLL_CTL_DEL, peer->stream.socket, NULL);
    if (abort)
        websocket_stream_abort(&peer->stream);
    else
        websocket_stream_finish(&peer->stream);
    *peer = (Peer){0};
    listener->held--;
}

static void keep_peers_alive(WebSocketListener *listener)
{
    Pass *pass = &listener->pass;
    listener->next_keep_alive = pass->now + keep_alive_interval;
    for (uint16_t i = 0; i < listener->used; i++) {
        Peer *peer = &listener->peers[i];
        if (!is_open(peer))
            continue;
        websocket_stream_keep_alive(&peer->stream, pass->now);
        peer->needs_flush = true;
        if (websocket_stream_has_ended(&peer->stream))
            pass->ready[pass->ready_count++].data.u32 = i;
    }
}

static void begin_pass(WebSocketListener *listener, double now)
{
    Pass *pass = &listener->pass;
    const int count = epoll_wait(listener->epoll, pass->ready, listener->base.peer_count + 1, 0);
    *pass = (Pass){true, now, pass->ready, .ready_count = count > 0 ? (size_t)count : 0};
}

static void answer_query(WebSocketListener *listener, Peer *peer, ByteSpan message)
{
    Query query;
    if (!query_decode(&query, message) ||
        !rate_limiter_take(&peer->queries, query_rate, listener->pass.now)) {
        listener->base.rejected[REJECT_JUNK]++;
        websocket_stream_close(&peer->stream);
        return;
    }
    uint8_t reply[QUERY_LONG];
    const size_t size = query_reply_encode(query, 0, &listener->info, reply);
    websocket_framer_send(peer->stream.framer, reply[0], (ByteSpan){reply + 1, size - 1});
}

static bool next_event_of(WebSocketListener *listener, PeerId id, TransportEvent *event)
{
    Peer *peer = &listener->peers[id];
    WebSocketStream *stream = &peer->stream;
    for (ByteSpan message; websocket_framer_next(stream->framer, &message);) {
        if (stream->closing)
            continue;
        if (message.bytes[0] != WEBSOCKET_QUERY_BYTE) {
            *event = (TransportEvent){TRANSPORT_RECEIVED, id, (Channel)message.bytes[0],
                                      .bytes = {message.bytes + 1, message.size - 1}};
            return true;
        }
        answer_query(listener, peer, message);
    }
    peer->needs_flush |= websocket_framer_output(stream->framer).size > 0;
    if (!websocket_stream_has_ended(stream))
        return false;
    const RejectReason fault = websocket_framer_end(stream->framer)->fault;
    listener->base.rejected[fault] += fault != REJECT_NONE;
    *event = (TransportEvent){TRANSPORT_DISCONNECTED, id,
                              .timed_out = websocket_stream_timed_out(stream)};
    free_peer(listener, peer, stream->lost);
    return true;
}

static bool next_event_of_ready(WebSocketListener *listener, TransportEvent *event)
{
    Pass *pass = &listener->pass;
    for (; pass->next < pass->ready_count; pass->next++, pass->next_is_read = false) {
        const uint32_t id = pass->ready[pass->next].data.u32;
        if (id == ARRIVALS_TAG)
            pass->arrivals_left = ARRIVALS_PER_PASS;
        if (id == ARRIVALS_TAG || !is_open(&listener->peers[id]))
            continue;
        if (!pass->next_is_read)
            websocket_stream_read(&listener->peers[id].stream, pass->now);
        pass->next_is_read = true;
        if (next_event_of(listener, (PeerId)id, event))
            return true;
    }
    return false;
}

/* Returns NULL if there is room for it. */
static const char *why_no_room(WebSocketListener *listener, const WebSocketArrival *arrival)
{
    if (arrival->epoch != listener->epoch)
        return "the server's settings have just changed: try again";
    const Address network = address_network(arrival->address);
    uint32_t neighbours = 0;
    for (const Peer *peer = listener->peers; peer < listener->peers + listener->used; peer++)
        neighbours += is_open(peer) && address_equal(address_network(peer->address), network);
    if (neighbours >= listener->per_address) {
        listener->base.rejected[REJECT_CROWDED]++;
        return "your address has too many connections to this server";
    }
    return listener->held < listener->base.peer_count
               ? NULL
               : "the server has no connection free: try again later";
}

static bool take_arrival(WebSocketListener *listener, const WebSocketArrival *arrival,
                         TransportEvent *event)
{
    Pass *pass = &listener->pass;
    WebSocketStream stream =
        websocket_stream_open(arrival->socket, WEBSOCKET_SERVER, &listener->base.totals, pass->now);
    PeerId id = 0;
    while (id < listener->used && is_open(&listener->peers[id]))
        id++;
    const char *refusal = why_no_room(listener, arrival);
    struct epoll_event watch = {EPOLLIN, {.u32 = id}};
    if (refusal || epoll_ctl(listener->epoll, EPOLL_CTL_ADD, stream.socket, &watch) != 0) {
        websocket_framer_close(stream.framer, WEBSOCKET_CLOSE_REFUSED, refusal ? refusal : "");
        websocket_stream_finish(&stream);
        return false;
    }
    websocket_framer_feed(stream.framer, (ByteSpan){arrival->early, arrival->early_size},
                          pass->now);
    listener->peers[id] = (Peer){stream, .address = arrival->address};
    listener->used = (uint16_t)(listener->used + (id == listener->used));
    listener->held++;
    /* The list is done with, so it starts again with the newcomer, who may have sent already. */
    pass->ready[0] = watch;
    pass->ready_count = 1;
    pass->next = 0;
    *event = (TransportEvent){TRANSPORT_CONNECTED, .peer = id};
    return true;
}

static bool next_arrival(WebSocketListener *listener, TransportEvent *event)
{
    WebSocketArrival arrival;
    while (listener->pass.arrivals_left > 0 &&
           read(listener->arrivals[0], &arrival, sizeof arrival) == sizeof arrival) {
        listener->pass.arrivals_left--;
        if (take_arrival(listener, &arrival, event))
            return true;
    }
    listener->pass.arrivals_left = 0;
    return false;
}

/* Silence is judged after reading, since it may have been this process that stood still. */
static bool poll_event(Transport *base, double now, TransportEvent *event)
{
    WebSocketListener *listener = (WebSocketListener *)base;
    if (!listener->pass.under_way)
        begin_pass(listener, now);
    if (next_event_of_ready(listener, event) || next_arrival(listener, event))
        return true;
    if (now >= listener->next_keep_alive) {
        keep_peers_alive(listener);
        if (next_event_of_ready(listener, event))
            return true;
    }
    listener->pass.under_way = false;
    return false;
}

static void send_packet(Transport *base, PeerId id, Channel channel, ByteSpan bytes)
{
    Peer *peer = &((WebSocketListener *)base)->peers[id];
    if (!is_open(peer))
        return;
    websocket_stream_send(&peer->stream, channel, bytes);
    peer->needs_flush = true;
}

static void flush(Transport *base)
{
    WebSocketListener *listener = (WebSocketListener *)base;
    for (Peer *peer = listener->peers; peer < listener->peers + listener->used; peer++)
        if (peer->needs_flush)
            peer->needs_flush = websocket_stream_flush(&peer->stream);
}

static size_t backlog(const Transport *base, PeerId id)
{
    const Peer *peer = &((const WebSocketListener *)base)->peers[id];
    return is_open(peer) ? websocket_stream_backlog(&peer->stream) : 0;
}

static void close_peer(Transport *base, PeerId id)
{
    Peer *peer = &((WebSocketListener *)base)->peers[id];
    if (!is_open(peer))
        return;
    websocket_stream_close(&peer->stream);
    peer->needs_flush = true;
}

static void drop_peer(Transport *base, PeerId id)
{
    WebSocketListener *listener = (WebSocketListener *)base;
    if (is_open(&listener->peers[id]))
        free_peer(listener, &listener->peers[id], true);
}

static Address peer_address(const Transport *base, PeerId id)
{
    return ((const WebSocketListener *)base)->peers[id].address;
}

static uint32_t peers_held(const Transport *base)
{
    return ((const WebSocketListener *)base)->held;
}

static void configure(Transport *base, const ServerInfo *info, uint32_t peers_per_address)
{
    WebSocketListener *listener = (WebSocketListener *)base;
    listener->info = *info;
    listener->per_address = peers_per_address;
}

static void destroy(Transport *base)
{
    WebSocketListener *listener = (WebSocketListener *)base;
    for (Peer *peer = listener->peers; peer < listener->peers + listener->used; peer++) {
        if (is_open(peer)) {
            websocket_stream_close(&peer->stream);
            free_peer(listener, peer, false);
        }
    }
    for (WebSocketArrival arrival; read(listener->arrivals[0], &arrival, sizeof arrival) > 0;)
        close(arrival.socket);
    close(listener->arrivals[0]);
    close(listener->arrivals[1]);
    close(listener->epoll);
    free(listener->pass.ready);
    free(listener->peers);
    free(listener);
}

static const TransportOps ops = {.poll = poll_event,
                                 .send = send_packet,
                                 .flush = flush,
                                 .backlog = backlog,
                                 .close = close_peer,
                                 .drop = drop_peer,
                                 .peer_address = peer_address,
                                 .peers_held = peers_held,
                                 .configure = configure,
                                 .destroy = destroy};

Transport *websocket_listener_create(uint16_t peers, uint64_t rejected[REJECT_COUNT], Error *error)
{
    WebSocketListener *listener = allocate(1, sizeof *listener);
    *listener = (WebSocketListener){
        .base = {&ops, .peer_count = peers},
        .peers = allocate(peers, sizeof(Peer)),
        .per_address = peers,
        .epoll = epoll_create1(EPOLL_CLOEXEC),
        .arrivals = {-1, -1},
        .pass = {.ready = allocate(2 * (size_t)peers + 1, sizeof(struct epoll_event))}};
    listener->base.rejected = rejected;
    struct epoll_event watch = {EPOLLIN, {.u32 = ARRIVALS_TAG}};
    if (listener->epoll >= 0 &&
        uv_pipe(listener->arrivals, UV_NONBLOCK_PIPE, UV_NONBLOCK_PIPE) == 0 &&
        epoll_ctl(listener->epoll, EPOLL_CTL_ADD, listener->arrivals[0], &watch) == 0)
        return &listener->base;
    error_set(error, "cannot wait for WebSocket connections: %s", strerror(errno));
    destroy(&listener->base);
    return NULL;
}

void websocket_listener_hand_over(Transport *base, const WebSocketArrival *arrival)
{
    if (write(((WebSocketListener *)base)->arrivals[1], arrival, sizeof *arrival) < 0)
        close(arrival->socket);
}

uint32_t websocket_listener_next_epoch(Transport *base)
{
    return ++((WebSocketListener *)base)->epoch;
}

int websocket_listener_descriptor(const Transport *base)
{
    return ((const WebSocketListener *)base)->epoll;
}
