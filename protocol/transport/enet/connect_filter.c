#include "protocol/transport/enet/connect_filter.h"

#include "protocol/transport/enet/fragment_filter.h"

#include <sodium.h>
#include <string.h>

enum { HALF_OPEN_MS = 3000 };
_Static_assert(COOKIE_KEY_SIZE == crypto_shorthash_KEYBYTES, "cookies are SipHash");

ConnectFilter connect_filter_create(uint64_t rejected[REJECT_COUNT], ReplySources *sources)
{
    ConnectFilter filter = {.per_address = ENET_PROTOCOL_MAXIMUM_PEER_ID, .sources = sources};
    filter.rejected = rejected;
    crypto_shorthash_keygen(filter.key);
    return filter;
}

static uint32_t cookie_for(const ConnectFilter *filter, const ENetAddress *address, double now)
{
    const uint32_t subject[] = {address->host, address->port, (uint32_t)(now / COOKIE_SECONDS + 1)};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)subject, sizeof subject, filter->key);
    uint32_t cookie = 0;
    memcpy(&cookie, hash, sizeof cookie);
    return cookie;
}

static void answer_query(const ConnectFilter *filter, ENetHost *host, Query query, double now)
{
    const uint32_t cookie = cookie_for(filter, &host->receivedAddress, now);
    uint8_t bytes[QUERY_LONG];
    const ENetBuffer buffer = {
        .data = bytes, .dataLength = query_reply_encode(query, cookie, &filter->info, bytes)};
    if (enet_socket_send(host->socket, &host->receivedAddress, &buffer, 1) > 0)
        host->totalSentData += (enet_uint32)buffer.dataLength;
}

static bool is_half_open(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

static bool is_from(const ENetPeer *peer, const ENetAddress *address)
{
    return peer->state != ENET_PEER_STATE_DISCONNECTED && peer->address.host == address->host &&
           peer->address.port == address->port;
}

/* A connect that was never completed gives way: to a later one from the same port, and to any when
 * no slot is free. */
static RejectReason make_room(const ConnectFilter *filter, ENetHost *host, uint32_t connect_id)
{
    ENetPeer *oldest = NULL;
    uint32_t held = 0;
    bool has_free = false;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        const bool same_socket = is_from(peer, &host->receivedAddress);
        if (same_socket && peer->connectID == connect_id)
            return REJECT_NONE;
        if (same_socket && is_half_open(peer))
            enet_peer_reset(peer);
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            has_free = true;
            continue;
        }
        held += peer->address.host == host->receivedAddress.host;
        if (is_half_open(peer) &&
            (!oldest || (int32_t)(peer->lastSendTime - oldest->lastSendTime) < 0))
            oldest = peer;
    }
    if (held >= filter->per_address)
        return REJECT_CROWDED;
    if (!has_free && oldest)
        enet_peer_reset(oldest);
    return REJECT_NONE;
}

static RejectReason screen_connect(const ConnectFilter *filter, ENetHost *host, ByteSpan command,
                                   double now)
{
    ENetProtocolConnect connect;
    if (command.size != sizeof connect)
        return REJECT_JUNK;
    memcpy(&connect, command.bytes, sizeof connect);
    if ((connect.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT)
        return REJECT_JUNK;
    const uint32_t cookie = ENET_NET_TO_HOST_32(connect.data);
    if (cookie != cookie_for(filter, &host->receivedAddress, now) &&
        cookie != cookie_for(filter, &host->receivedAddress, now - COOKIE_SECONDS))
        return REJECT_COOKIE;
    const RejectReason rejection = make_room(filter, host, connect.connectID);
    if (rejection == REJECT_NONE)
        reply_sources_expect_peer(filter->sources);
    return rejection;
}

static RejectReason screen(const ConnectFilter *filter, ENetHost *host, ByteSpan datagram,
                           double now)
{
    const size_t header = sizeof(ENetProtocolHeader);
    if (datagram.size < header)
        return REJECT_JUNK;
    const unsigned first = (unsigned)datagram.bytes[0] << 8 | datagram.bytes[1];
    const unsigned peer = first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (peer != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        if (peer >= host->peerCount || !is_from(&host->peers[peer], &host->receivedAddress))
            return REJECT_JUNK;
        return fragments_present(datagram) ? REJECT_FRAGMENT : REJECT_NONE;
    }
    if ((first & ENET_PROTOCOL_HEADER_FLAG_MASK) != ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)
        return REJECT_JUNK;
    return screen_connect(filter, host, (ByteSpan){datagram.bytes + header, datagram.size - header},
                          now);
}

bool connect_filter_admits(ConnectFilter *filter, ENetHost *host, double now)
{
    const ByteSpan datagram = {host->receivedData, host->receivedDataLength};
    const RejectReason rejection = screen(filter, host, datagram, now);
    if (rejection == REJECT_NONE)
        return true;
    Query query;
    if (query_decode(&query, datagram))
        answer_query(filter, host, query, now);
    else
        filter->rejected[rejection]++;
    return false;
}

void connect_filter_expire(ENetPeer *peer, uint32_t now_ms)
{
    if (!is_half_open(peer))
        return;
    /* It is ENet's note of when the oldest unanswered command was sent, once one has timed out. */
    if (peer->earliestTimeout != 0 && now_ms - peer->earliestTimeout > HALF_OPEN_MS)
        enet_peer_reset(peer);
}
