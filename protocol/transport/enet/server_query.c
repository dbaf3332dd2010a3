#include "protocol/transport/server_query.h"

#include "protocol/transport/enet/enet_address.h"
#include "shared/base/memory.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { TARGETS_MAX = 32, READS_MAX = 256, ROUNDS_KEPT = 8 };

static const double query_interval = 0.5;

struct ServerQuery {
    ENetSocket socket;
    ENetAddress targets[TARGETS_MAX];
    size_t target_count;
    uint32_t first_nonce, rounds;
    double asked[ROUNDS_KEPT], next_query;
    ServerListing servers[LISTED_SERVERS_MAX];
    size_t server_count;
};

static ServerQuery *create(Error *error)
{
    const bool ready = sodium_init() >= 0 && enet_initialize() == 0;
    const ENetSocket socket =
        ready ? enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM) : ENET_SOCKET_NULL;
    if (socket == ENET_SOCKET_NULL) {
        error_set(error, "cannot open a UDP socket: %s", strerror(errno));
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    ServerQuery *query = allocate(1, sizeof *query);
    query->socket = socket;
    query->first_nonce = randombytes_random();
    return query;
}

ServerQuery *server_query_one(Address server, Error *error)
{
    ServerQuery *query = address_require_ipv4(server, error) ? create(error) : NULL;
    if (query)
        query->targets[query->target_count++] = address_to_enet(server);
    return query;
}

ServerQuery *server_query_lan(uint16_t port, Error *error)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    const int status = uv_interface_addresses(&interfaces, &count);
    if (status != 0) {
        error_set(error, "cannot list this machine's networks: %s", uv_strerror(status));
        return NULL;
    }
    ServerQuery *query = create(error);
    for (int i = 0; query && i < count && query->target_count < TARGETS_MAX; i++) {
        const struct sockaddr_in *own = &interfaces[i].address.address4;
        const uint32_t mask = interfaces[i].netmask.netmask4.sin_addr.s_addr;
        if (own->sin_family == AF_INET && !interfaces[i].is_internal)
            query->targets[query->target_count++] =
                (ENetAddress){own->sin_addr.s_addr | ~mask, port};
    }
    uv_free_interface_addresses(interfaces, count);
    if (query)
        enet_socket_set_option(query->socket, ENET_SOCKOPT_BROADCAST, 1);
    return query;
}

void server_query_destroy(ServerQuery *query)
{
    if (query)
        enet_socket_destroy(query->socket);
    free(query);
}

static void ask(ServerQuery *query, double now)
{
    uint8_t bytes[QUERY_LONG];
    /* The shorter query fits most replies, and passes where large datagrams are dropped. */
    const size_t size = query->rounds % 2 == 0 ? QUERY_LONG : QUERY_LONG / 2;
    query_encode((Query){query->first_nonce + query->rounds, PROTOCOL_VERSION, size}, bytes);
    const ENetBuffer buffer = {.data = bytes, .dataLength = size};
    for (size_t i = 0; i < query->target_count; i++)
        enet_socket_send(query->socket, &query->targets[i], &buffer, 1);
    query->asked[query->rounds++ % ROUNDS_KEPT] = now;
    query->next_query = now + query_interval;
}

static void note(ServerQuery *query, ServerListing listing)
{
    size_t index = 0;
    while (index < query->server_count &&
           !address_equal(query->servers[index].address, listing.address))
        index++;
    if (index == LISTED_SERVERS_MAX)
        return;
    if (index == query->server_count)
        query->server_count++;
    else if (query->servers[index].rtt < listing.rtt)
        listing.rtt = query->servers[index].rtt;
    /* A reply to the shorter query may list fewer rooms than the one before it. */
    if (query->servers[index].version != 0 &&
        query->servers[index].info.rooms_omitted < listing.info.rooms_omitted)
        listing.info = query->servers[index].info;
    query->servers[index] = listing;
}

static void hear(ServerQuery *query, Address from, ByteSpan datagram, double now)
{
    QueryReply answer;
    if (!query_reply_decode(&answer, datagram))
        return;
    const uint32_t round = answer.nonce - query->first_nonce;
    if (round >= query->rounds || query->rounds - round > ROUNDS_KEPT)
        return;
    ServerListing listing = {from, answer.version, .rtt = now - query->asked[round % ROUNDS_KEPT]};
    if (answer.version > PROTOCOL_VERSION || server_info_decode(&listing.info, &answer))
        note(query, listing);
}

void server_query_update(ServerQuery *query, double now)
{
    uint8_t bytes[QUERY_LONG];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    for (int i = 0; i < READS_MAX; i++) {
        ENetAddress from;
        const int size = enet_socket_receive(query->socket, &from, &buffer, 1);
        if (size <= 0)
            break;
        hear(query, address_from_enet(from), (ByteSpan){bytes, (size_t)size}, now);
    }
    if (now >= query->next_query)
        ask(query, now);
}

const ServerListing *server_query_results(const ServerQuery *query, size_t *count)
{
    *count = query->server_count;
    return query->servers;
}
