#include "client/net/relay.h"

#include "shared/base/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { DATAGRAM_MAX = ENET_PROTOCOL_MAXIMUM_MTU, READS_MAX = 1024 };

struct Relay {
    ENetSocket socket;
    Address own, server, client;
    BadLink *up, *down;
};

Relay *relay_create(const BadLinkSpec *spec, Address server, Error *error)
{
    ENetAddress own = {0};
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &own) != 0) {
        error_set(error, "cannot open a UDP socket: %s", strerror(errno));
        enet_socket_destroy(socket);
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_get_address(socket, &own);
    Relay *relay = allocate(1, sizeof *relay);
    *relay = (Relay){socket, address_loopback(own.port), server, .up = bad_link_create(spec, 0),
                     .down = bad_link_create(spec, 1)};
    return relay;
}

static void take_in(Relay *relay, double now)
{
    uint8_t bytes[DATAGRAM_MAX];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    for (int i = 0; i < READS_MAX; i++) {
        ENetAddress from;
        const int size = enet_socket_receive(relay->socket, &from, &buffer, 1);
        if (size <= 0)
            return;
        const Address sender = {from.host, from.port};
        if (address_equal(sender, relay->server)) {
            bad_link_push(relay->down, bytes, (size_t)size, now);
        } else if (sender.host == relay->own.host) {
            relay->client = sender;
            bad_link_push(relay->up, bytes, (size_t)size, now);
        }
    }
}

static void pass_on(Relay *relay, BadLink *link, Address to, double now)
{
    uint8_t bytes[DATAGRAM_MAX];
    ENetBuffer buffer = {.data = bytes};
    while ((buffer.dataLength = bad_link_pop(link, bytes, sizeof bytes, now)) > 0)
        enet_socket_send(relay->socket, &(ENetAddress){to.host, to.port}, &buffer, 1);
}

void relay_destroy(Relay *relay)
{
    if (!relay)
        return;
    take_in(relay, 0);
    pass_on(relay, relay->up, relay->server, DBL_MAX);
    bad_link_destroy(relay->up);
    bad_link_destroy(relay->down);
    enet_socket_destroy(relay->socket);
    free(relay);
}

Address relay_address(const Relay *relay)
{
    return relay->own;
}

void relay_pump(Relay *relay, double now)
{
    if (!relay)
        return;
    take_in(relay, now);
    pass_on(relay, relay->up, relay->server, now);
    pass_on(relay, relay->down, relay->client, now);
}
