#include "protocol/transport/address.h"

#include "shared/base/options.h"

#include <enet/enet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

/* ENet's own lookup implies AI_ADDRCONFIG, which hides even 127.0.0.1 on a machine whose only
 * other address is IPv6. */
static bool look_up(const char *name, uint32_t *host)
{
    const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(name, NULL, &wanted, &found) != 0)
        return false;
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    *host = first.sin_addr.s_addr;
    freeaddrinfo(found);
    return true;
}

bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error)
{
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':'))
        return error_set(error, "\"%s\": IPv6 is not supported: give a name or an IPv4 address",
                         text);
    uint32_t port = default_port;
    if (colon && !option_assign(&(Option){.whole = &port, .max = UINT16_MAX}, colon + 1, error))
        return error_within(error, "the port in \"%s\"", text);

    char host[256];
    const size_t length = strcspn(text, ":");
    if (length == 0 || length >= sizeof host)
        return error_set(error, "\"%s\" is not an address: give HOST or HOST:PORT", text);
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    uint32_t found = 0;
    if (!look_up(host, &found))
        return error_set(error, "cannot resolve the host \"%s\": check its spelling", host);
    *address = (Address){found, (uint16_t)port};
    return true;
}

bool address_of_server(const char *text, uint16_t default_port, Address *address, Error *error)
{
    if (!address_resolve(text, default_port, address, error))
        return false;
    if (address->host == 0)
        *address = address_loopback(address->port);
    return true;
}

Address address_loopback(uint16_t port)
{
    return (Address){ENET_HOST_TO_NET_32(0x7f000001), port};
}

bool address_equal(Address a, Address b)
{
    return a.host == b.host && a.port == b.port;
}

const char *address_text(char out[ADDRESS_TEXT_SIZE], Address address)
{
    uint8_t part[4];
    memcpy(part, &address.host, sizeof part);
    snprintf(out, ADDRESS_TEXT_SIZE, "%u.%u.%u.%u:%u", part[0], part[1], part[2], part[3],
             address.port);
    return out;
}
