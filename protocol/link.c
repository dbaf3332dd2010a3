#include "protocol/link.h"

#include "protocol/fragments.h"
#include "protocol/packet_pool.h"
#include "protocol/porter.h"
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
} Approach;

struct Link {
    ENetHost *host;
    ENetPacket *lent; /* behind the last event's bytes */
    bool listening, draining;
    double now;
    Porter porter;        /* when listening */
    ReplySources sources; /* likewise */
    Approach approach;    /* otherwise */
    size_t rounds;
    uint32_t backoff_checked;
    LinkTotals totals;
    size_t *backlogs; /* by peer */
};

/* ENet gives its intercept hook no context. */
static _Thread_local Link *polling;

/* Call it before anything that may make ENet send or receive. */
static void select_link(Link *link)
{
    polling = link;
    reply_sources_select(link && link->listening ? &link->sources : NULL);
}

/* ENet reads the wall clock, and would drop peers when that jumps. */
static uint32_t set_time(double now)
{
    const uint32_t ms = (uint32_t)(uint64_t)(now * 1000);
    enet_time_set(ms);
    return ms;
}

static Link *create(Address address, uint16_t peers, Error *error)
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
    host->mtu = LINK_MTU;
    host->maximumPacketSize = ENET_PROTOCOL_MAXIMUM_MTU;
    host->maximumWaitingData = WAITING_DATA_MAX;
    Link *link = allocate(1, sizeof *link);
    link->host = host;
    link->backlogs = allocate(peers, sizeof *link->backlogs);
    return link;
}

static int intercept_as_server(ENetHost *host, ENetEvent *event)
{
    (void)event;
    return !porter_admits(&polling->porter, host, polling->now);
}

Link *link_listen(Address address, uint16_t peers, uint64_t rejected[REJECT_COUNT], Error *error)
{
    Link *link = create(address, peers, error);
    if (link) {
        link->listening = true;
        link->sources = (ReplySources){link->host, .by_peer = allocate(peers, sizeof(uint32_t))};
        reply_sources_listen(&link->sources);
        link->porter = porter_create(rejected, &link->sources);
        link->host->intercept = intercept_as_server;
        enet_socket_set_option(link->host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER);
    }
    return link;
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

bool link_rebind(Link *link, uint32_t interface, Error *error)
{
    ENetHost *host = link->host;
    const bool moved = replace_socket(host, (ENetAddress){interface, host->address.port});
    if (moved) {
        host->address.host = interface;
    } else {
        error_set(error, "cannot listen on UDP port %u there: %s", host->address.port,
                  strerror(errno));
        replace_socket(host, host->address);
    }
    reply_sources_listen(&link->sources);
    return moved;
}

void link_post_notice(Link *link, const Notice *notice)
{
    link->porter.notice_size = notice_encode(*notice, link->porter.notice);
}

void link_limit_address(Link *link, uint32_t peers)
{
    link->porter.per_address = peers;
}

static void configure_timeout(ENetPeer *peer)
{
    enet_peer_timeout(peer, 0, LINK_TIMEOUT_SECONDS * 1000, LINK_TIMEOUT_SECONDS * 1000);
    enet_peer_ping_interval(peer, PING_MS);
}

static int intercept_as_client(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Approach *approach = &polling->approach;
    Answer answer;
    const Blob datagram = {host->receivedData, host->receivedDataLength};
    if (!answer_decode(&answer, datagram))
        return fragments_present(datagram);
    if (approach->version != 0 || answer.version == 0 || answer.nonce != approach->nonce)
        return 1;
    approach->version = answer.version;
    if (answer.version == PROTOCOL_VERSION) {
        enet_peer_reset(host->peers); /* only a reset makes a peer take the host's MTU */
        /* An older server with several addresses may answer from another than was asked. */
        enet_host_connect(host, &host->receivedAddress, CHANNEL_COUNT, answer.cookie);
        configure_timeout(host->peers);
    }
    return 1;
}

Link *link_connect(Address server, Error *error)
{
    Link *link = create((Address){0}, 1, error);
    if (link) {
        link->approach = (Approach){{server.host, server.port}, .nonce = randombytes_random()};
        link->host->intercept = intercept_as_client;
        link->host->duplicatePeers = 0; /* nobody connects to a client */
    }
    return link;
}

uint16_t link_server_version(const Link *link)
{
    return link->approach.version;
}

static void send_query(Link *link)
{
    uint8_t bytes[QUERY_SHORT];
    query_encode(link->approach.nonce, bytes, sizeof bytes);
    const ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    enet_socket_send(link->host->socket, &link->approach.server, &buffer, 1);
    link->totals.sent_bytes += sizeof bytes;
    link->approach.next_query = link->now + query_interval;
}

static void take_back_packet(Link *link)
{
    enet_packet_destroy(link->lent);
    link->lent = NULL;
}

void link_destroy(Link *link)
{
    if (!link)
        return;
    take_back_packet(link);
    select_link(link);
    enet_host_flush(link->host);
    for (size_t i = 0; i < link->host->peerCount; i++)
        enet_peer_disconnect_now(&link->host->peers[i], CLOSED_ON_PURPOSE);
    enet_host_destroy(link->host);
    select_link(NULL);
    free(link->sources.by_peer);
    free(link->backlogs);
    free(link);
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

static void begin_drain(Link *link, double now)
{
    const uint32_t ms = set_time(now);
    link->draining = true;
    link->now = now;
    link->rounds = 0;
    link->host->totalReceivedPackets = 0;
    if (!link->listening && link->approach.version == 0 && now >= link->approach.next_query)
        send_query(link);
    if (ms - link->backoff_checked < BACKOFF_CHECK_MS)
        return;
    link->backoff_checked = ms;
    for (size_t i = 0; i < link->host->peerCount; i++) {
        porter_expire(&link->host->peers[i], ms);
        cap_backoff(&link->host->peers[i]);
    }
}

/* Each reading visits every slot twice, so it is repeated only if a datagram is waiting. ENet stops
 * reading after 256 of them, after an empty one, after an error and after a connect. */
static bool should_read(Link *link)
{
    if (link->rounds++ == 0)
        return true;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return link->listening && link->rounds * (link->host->peerCount + 256) < DRAIN_VISITS_MAX &&
           link->host->totalReceivedPackets < DRAIN_DATAGRAMS_MAX &&
           enet_socket_wait(link->host->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

static LinkEvent translate(Link *link, const ENetEvent *from)
{
    LinkEvent event = {.peer = from->peer->incomingPeerID};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        link->lent = from->packet;
        event.kind = LINK_RECEIVED;
        event.channel = (Channel)from->channelID;
        event.bytes = (Blob){from->packet->data, from->packet->dataLength};
        return event;
    }
    /* Otherwise each join and leave sends every peer a reliable message about bandwidth. */
    link->host->recalculateBandwidthLimits = 0;
    if (from->type == ENET_EVENT_TYPE_DISCONNECT) {
        event.kind = LINK_DISCONNECTED;
        event.timed_out = from->data == 0;
        return event;
    }
    event.kind = LINK_CONNECTED;
    configure_timeout(from->peer);
    /* With no deceleration, ENet never discards snapshots because the round trip rose. */
    enet_peer_throttle_configure(from->peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    return event;
}

static void count_bytes(Link *link)
{
    link->totals.received_bytes += link->host->totalReceivedData;
    link->totals.sent_bytes += link->host->totalSentData;
    link->host->totalReceivedData = 0;
    link->host->totalSentData = 0;
}

bool link_poll(Link *link, double now, LinkEvent *event)
{
    take_back_packet(link);
    select_link(link);
    if (!link->draining)
        begin_drain(link, now);
    ENetEvent raw;
    int status = enet_host_check_events(link->host, &raw);
    while (status <= 0 && should_read(link)) {
        status = enet_host_service(link->host, &raw, 0);
        link->totals.socket_errors += status < 0;
    }
    if (status > 0) {
        *event = translate(link, &raw);
        return true;
    }
    link->draining = false;
    count_bytes(link);
    return false;
}

static void settle_backlog(ENetPacket *packet)
{
    *(size_t *)packet->userData -= packet->dataLength;
}

void link_send(Link *link, PeerId peer, Channel channel, Blob bytes)
{
    const enet_uint32 flags =
        channel == CHANNEL_LIVE ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes.bytes, bytes.size, flags);
    if (!packet)
        return;
    link->backlogs[peer] += bytes.size;
    packet->userData = &link->backlogs[peer];
    packet->freeCallback = settle_backlog;
    if (enet_peer_send(&link->host->peers[peer], (enet_uint8)channel, packet) != 0)
        enet_packet_destroy(packet);
}

uint64_t link_count_unencodable(Link *link)
{
    if (link->listening)
        link->porter.rejected[REJECT_UNENCODABLE]++;
    return ++link->totals.unencodable;
}

size_t link_backlog(const Link *link, PeerId peer)
{
    return link->backlogs[peer];
}

void link_flush(Link *link)
{
    select_link(link);
    enet_host_flush(link->host);
    count_bytes(link);
}

void link_close(Link *link, PeerId peer)
{
    select_link(link);
    enet_peer_disconnect_later(&link->host->peers[peer], CLOSED_ON_PURPOSE);
}

void link_drop(Link *link, PeerId peer)
{
    enet_peer_reset(&link->host->peers[peer]);
}

Address link_address(const Link *link)
{
    return (Address){link->host->address.host, link->host->address.port};
}

Address link_peer_address(const Link *link, PeerId peer)
{
    const ENetAddress *address = &link->host->peers[peer].address;
    return (Address){address->host, address->port};
}

uint32_t link_peers_held(const Link *link)
{
    uint32_t held = 0;
    for (size_t i = 0; i < link->host->peerCount; i++)
        held += link->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED;
    return held;
}

LinkTotals link_totals(const Link *link)
{
    return link->totals;
}

int link_socket(const Link *link)
{
    return link->host->socket;
}

int link_receive_buffer(const Link *link)
{
    int size = 0;
    socklen_t length = sizeof size;
    getsockopt(link->host->socket, SOL_SOCKET, SO_RCVBUF, (void *)&size, &length);
    return size;
}
