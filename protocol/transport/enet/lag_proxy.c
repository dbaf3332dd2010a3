#include "protocol/transport/enet/lag_proxy.h"

#include "protocol/transport/enet/enet_address.h"
#include "shared/base/memory.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { DATAGRAM_MAX = ENET_PROTOCOL_MAXIMUM_MTU, READS_MAX = 1024 };

struct LagProxy {
    ENetSocket socket;
    Address own, server, client;
    NetworkSimulator *up, *down;
};

LagProxy *lag_proxy_create(const NetworkConditions *conditions, Address server, Error *error)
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
    LagProxy *lag_proxy = allocate(1, sizeof *lag_proxy);
    *lag_proxy = (LagProxy){socket, address_loopback(own.port), server,
                            .up = network_simulator_create(conditions, 0),
                            .down = network_simulator_create(conditions, 1)};
    return lag_proxy;
}

static void receive_all(LagProxy *lag_proxy, double now)
{
    uint8_t bytes[DATAGRAM_MAX];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    for (int i = 0; i < READS_MAX; i++) {
        ENetAddress from;
        const int size = enet_socket_receive(lag_proxy->socket, &from, &buffer, 1);
        if (size <= 0)
            return;
        const Address sender = address_from_enet(from);
        if (address_equal(sender, lag_proxy->server)) {
            network_simulator_push(lag_proxy->down, bytes, (size_t)size, now);
        } else if (from.host == address_ipv4(lag_proxy->own)) {
            lag_proxy->client = sender;
            network_simulator_push(lag_proxy->up, bytes, (size_t)size, now);
        }
    }
}

static void forward_due(LagProxy *lag_proxy, NetworkSimulator *simulator, Address to, double now)
{
    uint8_t bytes[DATAGRAM_MAX];
    ENetBuffer buffer = {.data = bytes};
    const ENetAddress target = address_to_enet(to);
    while ((buffer.dataLength = network_simulator_pop(simulator, bytes, sizeof bytes, now)) > 0)
        enet_socket_send(lag_proxy->socket, &target, &buffer, 1);
}

void lag_proxy_destroy(LagProxy *lag_proxy)
{
    if (!lag_proxy)
        return;
    receive_all(lag_proxy, 0);
    forward_due(lag_proxy, lag_proxy->up, lag_proxy->server, DBL_MAX);
    network_simulator_destroy(lag_proxy->up);
    network_simulator_destroy(lag_proxy->down);
    enet_socket_destroy(lag_proxy->socket);
    free(lag_proxy);
}

Address lag_proxy_address(const LagProxy *lag_proxy)
{
    return lag_proxy->own;
}

void lag_proxy_pump(LagProxy *lag_proxy, double now)
{
    if (!lag_proxy)
        return;
    receive_all(lag_proxy, now);
    forward_due(lag_proxy, lag_proxy->up, lag_proxy->server, now);
    forward_due(lag_proxy, lag_proxy->down, lag_proxy->client, now);
}
