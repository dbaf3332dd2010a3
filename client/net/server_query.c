#include "client/net/server_query.h"

#include "shared/base/memory.h"

#include <enet/enet.h>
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
    ServerQuery *probe = allocate(1, sizeof *probe);
    probe->socket = socket;
    probe->first_nonce = randombytes_random();
    return probe;
}

ServerQuery *server_query_one(Address server, Error *error)
{
    ServerQuery *probe = create(error);
    if (probe)
        probe->targets[probe->target_count++] = (ENetAddress){server.host, server.port};
    return probe;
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
    ServerQuery *probe = create(error);
    for (int i = 0; probe && i < count && probe->target_count < TARGETS_MAX; i++) {
        const struct sockaddr_in *own = &interfaces[i].address.address4;
        const uint32_t mask = interfaces[i].netmask.netmask4.sin_addr.s_addr;
        if (own->sin_family == AF_INET && !interfaces[i].is_internal)
            probe->targets[probe->target_count++] =
                (ENetAddress){own->sin_addr.s_addr | ~mask, port};
    }
    uv_free_interface_addresses(interfaces, count);
    if (probe)
        enet_socket_set_option(probe->socket, ENET_SOCKOPT_BROADCAST, 1);
    return probe;
}

void server_query_destroy(ServerQuery *probe)
{
    if (probe)
        enet_socket_destroy(probe->socket);
    free(probe);
}

static void ask(ServerQuery *probe, double now)
{
    uint8_t bytes[QUERY_LONG];
    /* Most notices fit the shorter query, which also passes where large datagrams are dropped. */
    const size_t size = probe->rounds % 2 == 0 ? QUERY_LONG : QUERY_LONG / 2;
    query_encode(probe->first_nonce + probe->rounds, bytes, size);
    const ENetBuffer buffer = {.data = bytes, .dataLength = size};
    for (size_t i = 0; i < probe->target_count; i++)
        enet_socket_send(probe->socket, &probe->targets[i], &buffer, 1);
    probe->asked[probe->rounds++ % ROUNDS_KEPT] = now;
    probe->next_query = now + query_interval;
}

static void note(ServerQuery *probe, ServerListing sounding)
{
    size_t index = 0;
    while (index < probe->server_count &&
           !address_equal(probe->servers[index].address, sounding.address))
        index++;
    if (index == LISTED_SERVERS_MAX)
        return;
    if (index == probe->server_count)
        probe->server_count++;
    else if (probe->servers[index].rtt < sounding.rtt)
        sounding.rtt = probe->servers[index].rtt;
    probe->servers[index] = sounding;
}

static void hear(ServerQuery *probe, Address from, ByteSpan datagram, double now)
{
    QueryReply answer;
    if (!query_reply_decode(&answer, datagram))
        return;
    const uint32_t round = answer.nonce - probe->first_nonce;
    if (round >= probe->rounds || probe->rounds - round > ROUNDS_KEPT)
        return;
    ServerListing sounding = {from, answer.version, .rtt = now - probe->asked[round % ROUNDS_KEPT]};
    if (answer.version != PROTOCOL_VERSION || server_info_decode(&sounding.info, answer.info))
        note(probe, sounding);
}

void server_query_update(ServerQuery *probe, double now)
{
    uint8_t bytes[QUERY_LONG];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    for (int i = 0; i < READS_MAX; i++) {
        ENetAddress from;
        const int size = enet_socket_receive(probe->socket, &from, &buffer, 1);
        if (size <= 0)
            break;
        hear(probe, (Address){from.host, from.port}, (ByteSpan){bytes, (size_t)size}, now);
    }
    if (now >= probe->next_query)
        ask(probe, now);
}

const ServerListing *server_query_results(const ServerQuery *probe, size_t *count)
{
    *count = probe->server_count;
    return probe->servers;
}
