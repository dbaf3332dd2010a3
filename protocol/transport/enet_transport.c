#include "protocol/transport/transport.h"

#include "protocol/transport/connect_filter.h"
#include "protocol/transport/fragment_filter.h"
#include "protocol/transport/packet_pool.h"
#include "shared/base/memory.h"

#include <enet/enet.h>
#include <enet/utility.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RECEIVE_BUFFER = 4 << 20,
    WAITING_DATA_MAX = 256 << 10,
    PING_MS = 2000,
    RETRANSMIT_MS = 300,
    BACKOFF_CHECK_MS = 50,
    /* A drain ends after this many datagrams, or visits of ENet's to a slot, so that a flood cannot
     * stop the ticks. */
    DRAIN_DATAGRAMS_MAX = 1 << 14,
    DRAIN_VISITS_MAX = 1 << 19,
    CLOSED_ON_PURPOSE = 1, /* ENet reports a timeout as a disconnect with data 0 */
};

static const double query_interval = 0.2;

/* A client's first step. */
typedef struct {
    ENetAddress server;
    uint32_t nonce;
    double next_query;
    uint16_t version; /* 0 until the answer has come */
} PendingConnect;

struct Transport {
    ENetHost *host;
    ENetPacket *lent; /* behind the last event's bytes */
    bool listening, draining;
    double now;
    ConnectFilter filter;   /* when listening */
    ReplySources sources;   /* likewise */
    PendingConnect pending; /* otherwise */
    size_t rounds;
    uint32_t backoff_checked;
    TransportTotals totals;
    size_t *backlogs; /* by peer */
};

/* ENet gives its intercept hook no context. */
static _Thread_local Transport *polling;

/* Call it before anything that may make ENet send or receive. */
static void select_link(Transport *transport)
{
    polling = transport;
    reply_sources_select(transport && transport->listening ? &transport->sources : NULL);
}

/* ENet reads the wall clock, and would drop peers when that jumps. */
static uint32_t set_time(double now)
{
    const uint32_t ms = (uint32_t)(uint64_t)(now * 1000);
    enet_time_set(ms);
    return ms;
}

static Transport *create(Address address, uint16_t peers, Error *error)
{
    const ENetCallbacks memory = {.malloc = packet_pool_take, .free = packet_pool_release};
    const bool ready =
        sodium_init() >= 0 && enet_initialize_with_callbacks(ENET_VERSION, &memory) == 0;
    ENetHost *host = ready ? enet_host_create(NULL, peers, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host) {
        error_set(error, "cannot open a UDP socket: %s", strerror(errno));
        return NULL;
    }
    if (enet_socket_bind(host->socket, &(ENetAddress){address.host, address.port}) != 0) {
        char text[ADDRESS_TEXT_SIZE];
        error_set(error, "cannot listen on UDP %s: %s", address_text(text, address),
                  errno == EADDRINUSE ? "the port is already in use: choose another with --port"
                                      : strerror(errno));
        enet_host_destroy(host);
        return NULL;
    }
    enet_socket_get_address(host->socket, &host->address);
    host->mtu = TRANSPORT_MTU;
    host->maximumPacketSize = ENET_PROTOCOL_MAXIMUM_MTU;
    host->maximumWaitingData = WAITING_DATA_MAX;
    Transport *transport = allocate(1, sizeof *transport);
    transport->host = host;
    transport->backlogs = allocate(peers, sizeof *transport->backlogs);
    return transport;
}

static int intercept_as_server(ENetHost *host, ENetEvent *event)
{
    (void)event;
    return !connect_filter_admits(&polling->filter, host, polling->now);
}

Transport *transport_listen(Address address, uint16_t peers, uint64_t rejected[REJECT_COUNT],
                            Error *error)
{
    Transport *transport = create(address, peers, error);
    if (transport) {
        transport->listening = true;
        transport->sources =
            (ReplySources){transport->host, .by_peer = allocate(peers, sizeof(uint32_t))};
        reply_sources_listen(&transport->sources);
        transport->filter = connect_filter_create(rejected, &transport->sources);
        transport->host->intercept = intercept_as_server;
        enet_socket_set_option(transport->host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER);
    }
    return transport;
}

/* The descriptor keeps its number, and the old socket has let go of the port before the bind. */
static bool replace_socket(ENetHost *host, ENetAddress address)
{
    const ENetSocket fresh = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (fresh == ENET_SOCKET_NULL)
        return false;
    enet_socket_set_option(fresh, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(fresh, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER);
    enet_socket_set_option(fresh, ENET_SOCKOPT_SNDBUF, ENET_HOST_SEND_BUFFER_SIZE);
    const bool replaced = dup2(fresh, host->socket) >= 0;
    enet_socket_destroy(fresh);
    return replaced && enet_socket_bind(host->socket, &address) == 0;
}

bool transport_rebind(Transport *transport, uint32_t interface, Error *error)
{
    ENetHost *host = transport->host;
    const bool moved = replace_socket(host, (ENetAddress){interface, host->address.port});
    if (moved) {
        host->address.host = interface;
    } else {
        error_set(error, "cannot listen on UDP port %u there: %s", host->address.port,
                  strerror(errno));
        replace_socket(host, host->address);
    }
    reply_sources_listen(&transport->sources);
    return moved;
}

void transport_set_server_info(Transport *transport, const ServerInfo *info)
{
    transport->filter.info_size = server_info_encode(*info, transport->filter.info);
}

void transport_limit_address(Transport *transport, uint32_t peers)
{
    transport->filter.per_address = peers;
}

static void configure_timeout(ENetPeer *peer)
{
    enet_peer_timeout(peer, 0, TRANSPORT_TIMEOUT_SECONDS * 1000, TRANSPORT_TIMEOUT_SECONDS * 1000);
    enet_peer_ping_interval(peer, PING_MS);
}

static int intercept_as_client(ENetHost *host, ENetEvent *event)
{
    (void)event;
    PendingConnect *pending = &polling->pending;
    QueryReply answer;
    const ByteSpan datagram = {host->receivedData, host->receivedDataLength};
    if (!query_reply_decode(&answer, datagram))
        return fragments_present(datagram);
    if (pending->version != 0 || answer.version == 0 || answer.nonce != pending->nonce)
        return 1;
    pending->version = answer.version;
    if (answer.version == PROTOCOL_VERSION) {
        enet_peer_reset(host->peers); /* only a reset makes a peer take the host's MTU */
        /* An older server with several addresses may answer from another than was asked. */
        enet_host_connect(host, &host->receivedAddress, CHANNEL_COUNT, answer.cookie);
        configure_timeout(host->peers);
    }
    return 1;
}

Transport *transport_connect(Address server, Error *error)
{
    Transport *transport = create((Address){0}, 1, error);
    if (transport) {
        transport->pending =
            (PendingConnect){{server.host, server.port}, .nonce = randombytes_random()};
        transport->host->intercept = intercept_as_client;
        transport->host->duplicatePeers = 0; /* nobody connects to a client */
    }
    return transport;
}

uint16_t transport_server_version(const Transport *transport)
{
    return transport->pending.version;
}

static void send_query(Transport *transport)
{
    uint8_t bytes[QUERY_SHORT];
    query_encode(transport->pending.nonce, bytes, sizeof bytes);
    const ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    enet_socket_send(transport->host->socket, &transport->pending.server, &buffer, 1);
    transport->totals.sent_bytes += sizeof bytes;
    transport->pending.next_query = transport->now + query_interval;
}

static void take_back_packet(Transport *transport)
{
    enet_packet_destroy(transport->lent);
    transport->lent = NULL;
}

void transport_destroy(Transport *transport)
{
    if (!transport)
        return;
    take_back_packet(transport);
    select_link(transport);
    enet_host_flush(transport->host);
    for (size_t i = 0; i < transport->host->peerCount; i++)
        enet_peer_disconnect_now(&transport->host->peers[i], CLOSED_ON_PURPOSE);
    enet_host_destroy(transport->host);
    select_link(NULL);
    free(transport->sources.by_peer);
    free(transport->backlogs);
    free(transport);
}

/* ENet doubles a retransmit timer without limit, so that one unlucky ping ends a lossy connection
 * whose traffic is flowing. It has no setting for that: this is the one place that reaches in. */
static void cap_backoff(ENetPeer *peer)
{
    const uint32_t rtt = peer->state == ENET_PEER_STATE_CONNECTED ? peer->roundTripTime : 0;
    const uint32_t cap = ENET_MAX(RETRANSMIT_MS, 2 * rtt);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = ENET_MIN(command->roundTripTimeout, cap);
        const uint32_t due = command->sentTime + command->roundTripTimeout;
        if ((int32_t)(due - peer->nextTimeout) < 0)
            peer->nextTimeout = due;
    }
}

static void begin_drain(Transport *transport, double now)
{
    const uint32_t ms = set_time(now);
    transport->draining = true;
    transport->now = now;
    transport->rounds = 0;
    transport->host->totalReceivedPackets = 0;
    if (!transport->listening && transport->pending.version == 0 &&
        now >= transport->pending.next_query)
        send_query(transport);
    if (ms - transport->backoff_checked < BACKOFF_CHECK_MS)
        return;
    transport->backoff_checked = ms;
    for (size_t i = 0; i < transport->host->peerCount; i++) {
        connect_filter_expire(&transport->host->peers[i], ms);
        cap_backoff(&transport->host->peers[i]);
    }
}

/* Each reading visits every slot twice, so it is repeated only if a datagram is waiting. ENet stops
 * reading after 256 of them, after an empty one, after an error and after a connect. */
static bool should_read(Transport *transport)
{
    if (transport->rounds++ == 0)
        return true;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return transport->listening &&
           transport->rounds * (transport->host->peerCount + 256) < DRAIN_VISITS_MAX &&
           transport->host->totalReceivedPackets < DRAIN_DATAGRAMS_MAX &&
           enet_socket_wait(transport->host->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

static TransportEvent translate(Transport *transport, const ENetEvent *from)
{
    TransportEvent event = {.peer = from->peer->incomingPeerID};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        transport->lent = from->packet;
        event.kind = TRANSPORT_RECEIVED;
        event.channel = (Channel)from->channelID;
        event.bytes = (ByteSpan){from->packet->data, from->packet->dataLength};
        return event;
    }
    /* Otherwise each join and leave sends every peer a reliable message about bandwidth. */
    transport->host->recalculateBandwidthLimits = 0;
    if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        event.kind = TRANSPORT_DISCONNECTED;
        event.timed_out = from->data == 0;
        return event;
    }
    event.kind = TRANSPORT_CONNECTED;
    configure_timeout(from->peer);
    /* With no deceleration, ENet never discards snapshots because the round trip rose. */
    enet_peer_throttle_configure(from->peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    return event;
}

static void count_bytes(Transport *transport)
{
    transport->totals.received_bytes += transport->host->totalReceivedData;
    transport->totals.sent_bytes += transport->host->totalSentData;
    transport->host->totalReceivedData = 0;
    transport->host->totalSentData = 0;
}

bool transport_poll(Transport *transport, double now, TransportEvent *event)
{
    take_back_packet(transport);
    select_link(transport);
    if (!transport->draining)
        begin_drain(transport, now);
    ENetEvent raw;
    int status = enet_host_check_events(transport->host, &raw);
    while (status <= 0 && should_read(transport)) {
        status = enet_host_service(transport->host, &raw, 0);
        transport->totals.socket_errors += status < 0;
    }
    if (status > 0) {
        *event = translate(transport, &raw);
        return true;
    }
    transport->draining = false;
    count_bytes(transport);
    return false;
}

static void settle_backlog(ENetPacket *packet)
{
    *(size_t *)packet->userData -= packet->dataLength;
}

void transport_send(Transport *transport, PeerId peer, Channel channel, ByteSpan bytes)
{
    const enet_uint32 flags =
        channel == CHANNEL_LIVE ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes.bytes, bytes.size, flags);
    if (!packet)
        return;
    transport->backlogs[peer] += bytes.size;
    packet->userData = &transport->backlogs[peer];
    packet->freeCallback = settle_backlog;
    if (enet_peer_send(&transport->host->peers[peer], (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
}

uint64_t transport_count_unencodable(Transport *transport)
{
    if (transport->listening)
        transport->filter.rejected[REJECT_UNENCODABLE]++;
    return ++transport->totals.unencodable;
}

size_t transport_backlog(const Transport *transport, PeerId peer)
{
    return transport->backlogs[peer];
}

void transport_flush(Transport *transport)
{
    select_link(transport);
    enet_host_flush(transport->host);
    count_bytes(transport);
}

void transport_close(Transport *transport, PeerId peer)
{
    select_link(transport);
    enet_peer_disconnect_later(&transport->host->peers[peer], CLOSED_ON_PURPOSE);
}

void transport_drop(Transport *transport, PeerId peer)
{
    enet_peer_reset(&transport->host->peers[peer]);
}

Address transport_address(const Transport *transport)
{
    return (Address){transport->host->address.host, transport->host->address.port};
}

Address transport_peer_address(const Transport *transport, PeerId peer)
{
    const ENetAddress *address = &transport->host->peers[peer].address;
    return (Address){address->host, address->port};
}

uint32_t transport_peers_held(const Transport *transport)
{
    uint32_t held = 0;
    for (size_t i = 0; i < transport->host->peerCount; i++)
        held += transport->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED;
    return held;
}

TransportTotals transport_totals(const Transport *transport)
{
    return transport->totals;
}

int transport_socket(const Transport *transport)
{
    return transport->host->socket;
}

int transport_receive_buffer(const Transport *transport)
{
    int size = 0;
    socklen_t length = sizeof size;
    getsockopt(transport->host->socket, SOL_SOCKET, SO_RCVBUF, (void *)&size, &length);
    return size;
}
