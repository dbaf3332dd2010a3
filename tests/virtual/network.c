#include "tests/virtual/network.h"

#include "shared/base/memory.h"

#include <check.h>
#include <enet/enet.h>
#include <stdlib.h>

enum { SOCKETS_MAX = 2048, FIRST_DESCRIPTOR = 100000, FIRST_PORT = 20000, QUEUE_MAX = 4096 };

typedef struct Datagram {
    struct Datagram *next;
    uint16_t from;
    double arrived;
    size_t size;
    uint8_t bytes[];
} Datagram;

typedef struct {
    bool open;
    int machine;
    uint16_t port, outer_port;
    Datagram *first, *last;
    size_t queued;
} Socket;

/* ENet's functions take no context. */
static struct {
    Socket sockets[SOCKETS_MAX];
    Socket *by_port[UINT16_MAX + 1];
    bool cut[SOCKETS_MAX];
    int machine;
    uint16_t ports_used;
    double now;
    double waits[UINT16_MAX + 1]; /* by the port that a datagram came from */
    enet_uint32 time;
    Wiretap *tap;
    void *tap_context;
    uint64_t datagrams;
} network;

static Socket *socket_of(ENetSocket descriptor)
{
    return &network.sockets[descriptor - FIRST_DESCRIPTOR];
}

static uint16_t take_port(Socket *socket)
{
    const uint16_t port = (uint16_t)(FIRST_PORT + network.ports_used++);
    network.by_port[port] = socket;
    return port;
}

void network_select(int machine)
{
    network.machine = machine;
}

void network_cut(int machine, bool cut)
{
    network.cut[machine] = cut;
}

void network_remap(int machine)
{
    for (Socket *socket = network.sockets; socket < network.sockets + SOCKETS_MAX; socket++)
        if (socket->open && socket->machine == machine)
            socket->outer_port = take_port(socket);
}

void network_tap(Wiretap *tap, void *context)
{
    network.tap = tap;
    network.tap_context = context;
}

void network_set_now(double now)
{
    network.now = now;
}

double network_waited(uint16_t port)
{
    return network.waits[port];
}

uint64_t network_datagrams(void)
{
    return network.datagrams;
}

enet_uint32 enet_time_get(void)
{
    return network.time;
}

void enet_time_set(enet_uint32 time)
{
    network.time = time;
}

ENetSocket enet_socket_create(ENetSocketType type)
{
    (void)type;
    int index = 0;
    while (network.sockets[index].open)
        ck_assert_int_lt(++index, SOCKETS_MAX);
    Socket *socket = &network.sockets[index];
    *socket = (Socket){.open = true, .machine = network.machine};
    socket->port = socket->outer_port = take_port(socket);
    return FIRST_DESCRIPTOR + index;
}

static Datagram *dequeue(Socket *socket)
{
    Datagram *datagram = socket->first;
    socket->first = datagram->next;
    socket->queued--;
    return datagram;
}

void enet_socket_destroy(ENetSocket descriptor)
{
    Socket *socket = socket_of(descriptor);
    while (socket->first)
        free(dequeue(socket));
    socket->open = false;
}

int enet_socket_bind(ENetSocket descriptor, const ENetAddress *address)
{
    (void)descriptor;
    return address->port == 0 ? 0 : -1;
}

int enet_socket_get_address(ENetSocket descriptor, ENetAddress *address)
{
    *address = (ENetAddress){ENET_HOST_TO_NET_32(0x7f000001), socket_of(descriptor)->port};
    return 0;
}

int enet_socket_set_option(ENetSocket descriptor, ENetSocketOption option, int value)
{
    (void)descriptor;
    (void)option;
    (void)value;
    return 0;
}

int enet_socket_wait(ENetSocket descriptor, enet_uint32 *condition, enet_uint32 timeout)
{
    (void)timeout;
    *condition = socket_of(descriptor)->first ? ENET_SOCKET_WAIT_RECEIVE : ENET_SOCKET_WAIT_NONE;
    return 0;
}

static bool gets_through(const Socket *from, const Socket *to, uint16_t port, Datagram *datagram)
{
    if (!to || !to->open || to->queued == QUEUE_MAX)
        return false;
    if (from->machine == to->machine) {
        datagram->from = from->port;
        return port == to->port;
    }
    datagram->from = from->outer_port;
    return port == to->outer_port && !network.cut[from->machine] && !network.cut[to->machine] &&
           (!network.tap || network.tap(network.tap_context, from->machine, to->machine,
                                        datagram->bytes, datagram->size));
}

int enet_socket_send(ENetSocket descriptor, const ENetAddress *address, const ENetBuffer *buffers,
                     size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += buffers[i].dataLength;
    Datagram *datagram = allocate(1, sizeof *datagram + size);
    for (size_t i = 0; i < count; datagram->size += buffers[i++].dataLength)
        memcpy(datagram->bytes + datagram->size, buffers[i].data, buffers[i].dataLength);

    datagram->arrived = network.now;
    network.datagrams++;
    Socket *to = network.by_port[address->port];
    if (gets_through(socket_of(descriptor), to, address->port, datagram)) {
        *(to->first ? &to->last->next : &to->first) = datagram;
        to->last = datagram;
        to->queued++;
    } else {
        free(datagram);
    }
    return (int)size;
}

int enet_socket_receive(ENetSocket descriptor, ENetAddress *address, ENetBuffer *buffers,
                        size_t count)
{
    (void)count;
    Socket *socket = socket_of(descriptor);
    if (!socket->first)
        return 0;
    Datagram *datagram = dequeue(socket);
    const int size = datagram->size <= buffers->dataLength ? (int)datagram->size : -1;
    if (size > 0)
        memcpy(buffers->data, datagram->bytes, datagram->size);
    *address = (ENetAddress){ENET_HOST_TO_NET_32(0x7f000001), datagram->from};
    network.waits[datagram->from] = network.now - datagram->arrived;
    free(datagram);
    return size;
}
