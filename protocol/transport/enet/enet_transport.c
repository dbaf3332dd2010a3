#include "protocol/transport/enet/enet_transport.h"

#include "protocol/transport/enet/connect_filter.h"
#include "protocol/transport/enet/datagram_batches.h"
#include "protocol/transport/enet/enet_address.h"
#include "protocol/transport/enet/fragment_filter.h"
#include "protocol/transport/enet/lag_proxy.h"
#include "protocol/transport/enet/packet_pool.h"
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
    /* One round of polling ends after this many datagrams, or once ENet has visited this many
     * peer slots, so that a flood cannot stop the ticks. */
    DRAIN_DATAGRAMS_MAX = 1 << 14,
    DRAIN_VISITS_MAX = 1 << 19,
    CLOSED_ON_PURPOSE = 1, /* ENet reports a timeout as a disconnect with data 0 */
};

static const double query_interval = 0.2;

/* A client's query for the server's cookie, which must come before it can connect. */
typedef struct {
    ENetAddress server;
    uint32_t nonce;
    double next_query;
} PendingConnect;

typedef struct {
    Transport base;
    ENetHost *host;
    ENetPacket *lent; /* holds the bytes of the last event */
    bool listening, draining;
    double now;
    ConnectFilter filter;     /* when listening */
    ReplySources sources;     /* when listening */
    DatagramBatches *batches; /* when listening, else NULL */
    PendingConnect pending;   /* on a client */
    LagProxy *lag_proxy;      /* on a client with a simulated bad network, else NULL */
    size_t rounds;
    uint32_t backoff_checked;
    size_t *backlogs; /* by peer */
} EnetTransport;

/* ENet gives its intercept hook no context. */
static _Thread_local EnetTransport *polling;

/* Call it before anything that may make ENet send or receive. */
static void select_transport(EnetTransport *transport)
{
    polling = transport;
    datagram_batches_select(transport ? transport->batches : NULL);
}

/* ENet reads the wall clock, and would drop peers when that jumps. */
static uint32_t set_time(double now)
{
    const uint32_t ms = (uint32_t)(uint64_t)(now * 1000);
    enet_time_set(ms);
    return ms;
}

static void configure(Transport *base, const ServerInfo *info, uint32_t peers_per_address)
{
    EnetTransport *transport = (EnetTransport *)base;
    transport->filter.info = *info;
    transport->filter.per_address = peers_per_address;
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
    if (polling->base.server_version != 0 || answer.version == 0 || answer.nonce != pending->nonce)
        return 1;
    polling->base.server_version = answer.version;
    if (answer.version <= PROTOCOL_VERSION) {
        enet_peer_reset(host->peers); /* only a reset makes a peer take the host's MTU */
        /* An older server with several addresses may answer from another than was asked. */
        enet_host_connect(host, &host->receivedAddress, CHANNEL_COUNT, answer.cookie);
        configure_timeout(host->peers);
    }
    return 1;
}

static void send_query(EnetTransport *transport)
{
    uint8_t bytes[QUERY_SHORT];
    query_encode((Query){transport->pending.nonce, PROTOCOL_VERSION, sizeof bytes}, bytes);
    const ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    enet_socket_send(transport->host->socket, &transport->pending.server, &buffer, 1);
    transport->base.totals.sent_bytes += sizeof bytes;
    transport->pending.next_query = transport->now + query_interval;
}

static void take_back_packet(EnetTransport *transport)
{
    enet_packet_destroy(transport->lent);
    transport->lent = NULL;
}

static void destroy(Transport *base)
{
    EnetTransport *transport = (EnetTransport *)base;
    take_back_packet(transport);
    select_transport(transport);
    enet_host_flush(transport->host);
    for (size_t i = 0; i < transport->host->peerCount; i++)
        enet_peer_disconnect_now(&transport->host->peers[i], CLOSED_ON_PURPOSE);
    datagram_batches_flush(transport->batches);
    enet_host_destroy(transport->host);
    packet_pool_empty();
    select_transport(NULL);
    lag_proxy_destroy(transport->lag_proxy);
    datagram_batches_destroy(transport->batches);
    free(transport->sources.by_peer);
    free(transport->backlogs);
    free(transport);
}

/* ENet doubles a retransmit timer without limit, so that one unlucky ping ends a lossy connection
 * whose traffic is flowing. It has no setting for that, so this edits its timers. */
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

static void begin_drain(EnetTransport *transport, double now)
{
    const uint32_t ms = set_time(now);
    lag_proxy_pump(transport->lag_proxy, now);
    transport->draining = true;
    transport->now = now;
    transport->rounds = 0;
    datagram_batches_begin_reading(transport->batches);
    transport->host->totalReceivedPackets = 0;
    if (!transport->listening && transport->base.server_version == 0 &&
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
static bool should_read(EnetTransport *transport)
{
    if (transport->rounds++ == 0)
        return true;
    return transport->listening &&
           transport->rounds * (transport->host->peerCount + 256) < DRAIN_VISITS_MAX &&
           transport->host->totalReceivedPackets < DRAIN_DATAGRAMS_MAX &&
           datagram_batches_have_more(transport->batches);
}

static TransportEvent translate(EnetTransport *transport, const ENetEvent *from)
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

static void count_bytes(EnetTransport *transport)
{
    transport->base.totals.received_bytes += transport->host->totalReceivedData;
    transport->base.totals.sent_bytes += transport->host->totalSentData;
    transport->host->totalReceivedData = 0;
    transport->host->totalSentData = 0;
}

static bool poll_event(Transport *base, double now, TransportEvent *event)
{
    EnetTransport *transport = (EnetTransport *)base;
    take_back_packet(transport);
    select_transport(transport);
    if (!transport->draining)
        begin_drain(transport, now);
    ENetEvent raw;
    int status = enet_host_check_events(transport->host, &raw);
    while (status <= 0 && should_read(transport)) {
        status = enet_host_service(transport->host, &raw, 0);
        transport->base.totals.socket_errors += status < 0;
    }
    if (status > 0) {
        *event = translate(transport, &raw);
        return true;
    }
    transport->draining = false;
    datagram_batches_flush(transport->batches);
    count_bytes(transport);
    return false;
}

static void settle_backlog(ENetPacket *packet)
{
    *(size_t *)packet->userData -= packet->dataLength;
}

static void send_packet(Transport *base, PeerId peer, Channel channel, ByteSpan bytes)
{
    EnetTransport *transport = (EnetTransport *)base;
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

static size_t backlog(const Transport *base, PeerId peer)
{
    const EnetTransport *transport = (const EnetTransport *)base;
    return transport->backlogs[peer];
}

static double waited(const Transport *base, PeerId peer)
{
    const EnetTransport *transport = (const EnetTransport *)base;
    return datagram_batches_waited(transport->batches, peer);
}

static void flush(Transport *base)
{
    EnetTransport *transport = (EnetTransport *)base;
    select_transport(transport);
    enet_host_flush(transport->host);
    datagram_batches_flush(transport->batches);
    count_bytes(transport);
    lag_proxy_pump(transport->lag_proxy, transport->now);
}

static void close_peer(Transport *base, PeerId peer)
{
    EnetTransport *transport = (EnetTransport *)base;
    select_transport(transport);
    enet_peer_disconnect_later(&transport->host->peers[peer], CLOSED_ON_PURPOSE);
}

static void drop_peer(Transport *base, PeerId peer)
{
    EnetTransport *transport = (EnetTransport *)base;
    enet_peer_reset(&transport->host->peers[peer]);
}

static Address peer_address(const Transport *base, PeerId peer)
{
    const EnetTransport *transport = (const EnetTransport *)base;
    return address_from_enet(transport->host->peers[peer].address);
}

static uint32_t peers_held(const Transport *base)
{
    const EnetTransport *transport = (const EnetTransport *)base;
    uint32_t held = 0;
    for (size_t i = 0; i < transport->host->peerCount; i++)
        held += transport->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED;
    return held;
}

static const TransportOps ops = {.poll = poll_event,
                                 .send = send_packet,
                                 .flush = flush,
                                 .backlog = backlog,
                                 .waited = waited,
                                 .close = close_peer,
                                 .drop = drop_peer,
                                 .peer_address = peer_address,
                                 .peers_held = peers_held,
                                 .configure = configure,
                                 .destroy = destroy};

static EnetTransport *create(Address address, uint16_t peers, Error *error)
{
    const ENetCallbacks memory = {.malloc = packet_pool_take, .free = packet_pool_release};
    const bool ready =
        sodium_init() >= 0 && enet_initialize_with_callbacks(ENET_VERSION, &memory) == 0;
    ENetHost *host = ready ? enet_host_create(NULL, peers, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host) {
        error_set(error, "cannot open a UDP socket: %s", strerror(errno));
        return NULL;
    }
    const ENetAddress wanted = address_to_enet(address);
    if (enet_socket_bind(host->socket, &wanted) != 0) {
        char text[ADDRESS_TEXT_SIZE];
        const bool in_use = errno == EADDRINUSE;
        const char *cause = in_use ? "the port is already in use: choose another" : strerror(errno);
        error_set_code(error, in_use ? ERROR_BUSY : ERROR_IO, "cannot listen on UDP %s: %s",
                       address_text(text, address), cause);
        enet_host_destroy(host);
        packet_pool_empty();
        return NULL;
    }
    enet_socket_get_address(host->socket, &host->address);
    host->mtu = TRANSPORT_MTU;
    host->maximumPacketSize = ENET_PROTOCOL_MAXIMUM_MTU;
    host->maximumWaitingData = WAITING_DATA_MAX;
    EnetTransport *transport = allocate(1, sizeof *transport);
    transport->base = (Transport){&ops, peers, .address = address_from_enet(host->address)};
    transport->host = host;
    transport->backlogs = allocate(peers, sizeof *transport->backlogs);
    return transport;
}

static int intercept_as_server(ENetHost *host, ENetEvent *event)
{
    (void)event;
    return !connect_filter_admits(&polling->filter, host, polling->now);
}

Transport *enet_transport_listen(Address address, uint16_t peers, uint64_t rejected[REJECT_COUNT],
                                 Error *error)
{
    EnetTransport *transport =
        address_require_ipv4(address, error) ? create(address, peers, error) : NULL;
    if (!transport)
        return NULL;
    transport->listening = true;
    transport->base.rejected = rejected;
    transport->sources =
        (ReplySources){transport->host, .by_peer = allocate(peers, sizeof(uint32_t))};
    transport->batches = datagram_batches_create(&transport->sources);
    datagram_batches_listen(transport->batches);
    transport->filter = connect_filter_create(rejected, &transport->sources);
    transport->host->intercept = intercept_as_server;
    enet_socket_set_option(transport->host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER);
    return &transport->base;
}

/* A second socket could share the port only with SO_REUSEADDR, which would let any other program
 * share it too. So dup2 closes the old socket before the bind, and keeps its descriptor. */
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

bool enet_transport_rebind(Transport *base, Address address, Error *error)
{
    EnetTransport *transport = (EnetTransport *)base;
    ENetHost *host = transport->host;
    const uint32_t interface = address_ipv4(address);
    const bool moved = replace_socket(host, (ENetAddress){interface, host->address.port});
    if (moved) {
        host->address.host = interface;
        base->address = address_from_enet(host->address);
    } else {
        error_set(error, "cannot listen on UDP port %u there: %s", host->address.port,
                  strerror(errno));
        replace_socket(host, host->address);
    }
    datagram_batches_listen(transport->batches);
    return moved;
}

Transport *enet_transport_connect(Address server, const NetworkConditions *conditions, Error *error)
{
    if (!address_require_ipv4(server, error))
        return NULL;
    LagProxy *lag_proxy = NULL;
    if (!network_conditions_are_perfect(conditions)) {
        lag_proxy = lag_proxy_create(conditions, server, error);
        if (!lag_proxy)
            return NULL;
        server = lag_proxy_address(lag_proxy);
    }
    EnetTransport *transport = create(address_from_ipv4(0, 0), 1, error);
    if (!transport) {
        lag_proxy_destroy(lag_proxy);
        return NULL;
    }
    transport->lag_proxy = lag_proxy;
    transport->pending = (PendingConnect){address_to_enet(server), .nonce = randombytes_random()};
    transport->host->intercept = intercept_as_client;
    transport->host->duplicatePeers = 0; /* nobody connects to a client */
    return &transport->base;
}

int enet_transport_socket(const Transport *base)
{
    const EnetTransport *transport = (const EnetTransport *)base;
    return transport->host->socket;
}

int enet_transport_receive_buffer(const Transport *base)
{
    const EnetTransport *transport = (const EnetTransport *)base;
    int size = 0;
    socklen_t length = sizeof size;
    getsockopt(transport->host->socket, SOL_SOCKET, SO_RCVBUF, (void *)&size, &length);
    return size;
}
