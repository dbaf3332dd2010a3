#include "tests/support/caller.h"

#include <check.h>
#include <string.h>

Caller caller_open(Address server, uint8_t host)
{
    const Caller caller = {enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                           {address_ipv4(server), server.port}};
    const ENetAddress own = {ENET_HOST_TO_NET_32(0x7f000000U + host), 0};
    ck_assert_int_eq(enet_socket_bind(caller.socket, &own), 0);
    enet_socket_set_option(caller.socket, ENET_SOCKOPT_NONBLOCK, 1);
    return caller;
}

void caller_send(const Caller *caller, const void *bytes, size_t size)
{
    const ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    enet_socket_send(caller->socket, &caller->server, &buffer, 1);
}

void caller_query(const Caller *caller, size_t size)
{
    uint8_t bytes[QUERY_LONG];
    query_encode((Query){7, PROTOCOL_VERSION, sizeof bytes}, bytes);
    caller_send(caller, bytes, size);
}

void caller_connect(const Caller *caller, uint32_t cookie, uint32_t connect_id)
{
    const ENetProtocolHeader header = {
        ENET_HOST_TO_NET_16(ENET_PROTOCOL_MAXIMUM_PEER_ID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME),
        0};
    const ENetProtocolConnect connect = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, 0xff,
                   ENET_HOST_TO_NET_16(1)},
        .mtu = ENET_HOST_TO_NET_32(TRANSPORT_MTU),
        .channelCount = ENET_HOST_TO_NET_32(CHANNEL_COUNT),
        .connectID = connect_id,
        .data = ENET_HOST_TO_NET_32(cookie)};
    uint8_t bytes[sizeof header + sizeof connect];
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, &connect, sizeof connect);
    caller_send(caller, bytes, sizeof bytes);
}

size_t caller_receive(const Caller *caller, uint8_t bytes[QUERY_LONG])
{
    ENetAddress from;
    ENetBuffer buffer = {.dataLength = QUERY_LONG};
    buffer.data = bytes;
    int size;
    /* Another test's server may still be sending to whoever had this port before. */
    do
        size = enet_socket_receive(caller->socket, &from, &buffer, 1);
    while (size > 0 && from.port != caller->server.port);
    return size > 0 ? (size_t)size : 0;
}
