/* Conversions between Hawser's addresses and the system's. */
#pragma once

#include "protocol/transport/address.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} SocketAddress;

static inline SocketAddress socket_address_of(Address address, socklen_t *size)
{
    SocketAddress name = {.ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(address.port)}};
    memcpy(&name.ipv6.sin6_addr, address.host, sizeof address.host);
    *size = address_is_ipv4(address) ? sizeof name.ipv4 : sizeof name.ipv6;
    if (address_is_ipv4(address))
        name.ipv4 = (struct sockaddr_in){.sin_family = AF_INET,
                                         .sin_port = htons(address.port),
                                         .sin_addr = {address_ipv4(address)}};
    return name;
}

/* `name` is of the family AF_INET or AF_INET6. */
static inline Address socket_address_read(const struct sockaddr *name)
{
    SocketAddress copy;
    if (name->sa_family == AF_INET) {
        memcpy(&copy.ipv4, name, sizeof copy.ipv4);
        return address_from_ipv4(copy.ipv4.sin_addr.s_addr, ntohs(copy.ipv4.sin_port));
    }
    memcpy(&copy.ipv6, name, sizeof copy.ipv6);
    Address address = {.port = ntohs(copy.ipv6.sin6_port)};
    memcpy(address.host, &copy.ipv6.sin6_addr, sizeof address.host);
    return address;
}
