/* Host name lookup, through the system's resolver. */
#include "protocol/transport/address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <string.h>

/* ENet's own lookup implies AI_ADDRCONFIG, which hides even 127.0.0.1 on a machine whose only
 * other address is IPv6. */
static bool look_up(const char *name, Address *address)
{
    const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(name, NULL, &wanted, &found) != 0)
        return false;
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    *address = address_from_ipv4(first.sin_addr.s_addr, 0);
    freeaddrinfo(found);
    return true;
}

bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error)
{
    char host[HOST_NAME_SIZE];
    uint16_t port = default_port;
    if (!address_split(text, host, &port, error))
        return false;
    if (!address_parse_host(host, address) && !look_up(host, address))
        return error_set(error, "cannot resolve the host \"%s\": check its spelling", host);
    address->port = port;
    return true;
}

bool address_of_server(const char *text, uint16_t default_port, Address *address, Error *error)
{
    if (!address_resolve(text, default_port, address, error))
        return false;
    if (address_equal(*address, address_from_ipv4(0, address->port)))
        *address = address_loopback(address->port);
    return true;
}
