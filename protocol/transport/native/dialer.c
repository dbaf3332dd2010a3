#include "protocol/transport/dialer.h"

#include "protocol/transport/enet/enet_transport.h"
#include "protocol/transport/native/socket_address.h"
#include "protocol/transport/native/websocket_client.h"

#include <netdb.h>

static bool parse_url(const char *typed, WebSocketUrl *url, Error *error)
{
    return websocket_url_parse(typed, url, error) &&
           (!url->secure ||
            error_set(error,
                      "\"%s\": only a browser can use wss://. Open the server's page, or "
                      "give its HOST:PORT or a ws:// address",
                      typed));
}

static size_t count_of_family(const AddressList *addresses, Address like)
{
    size_t count = 0;
    for (size_t i = 0; i < addresses->count; i++)
        count += address_is_ipv4(addresses->items[i]) == address_is_ipv4(like);
    return count;
}

/* Each family gets half of the list, in case the other is broken on this network. */
static bool look_up(const WebSocketUrl *url, AddressList *addresses, Error *error)
{
    const struct addrinfo wanted = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(url->host, NULL, &wanted, &found) != 0)
        return error_set(error, "cannot resolve the host \"%s\": check its spelling", url->host);
    for (const struct addrinfo *each = found; each; each = each->ai_next) {
        Address address = socket_address_read(each->ai_addr);
        address.port = url->port;
        if (count_of_family(addresses, address) < ADDRESS_LIST_MAX / 2)
            addresses->items[addresses->count++] = address;
    }
    freeaddrinfo(found);
    return true;
}

bool dialer_resolve(const char *typed, AddressList *addresses, Error *error)
{
    WebSocketUrl url;
    *addresses = (AddressList){0};
    if (address_is_url(typed))
        return parse_url(typed, &url, error) && look_up(&url, addresses, error);
    addresses->count = 1;
    return address_of_server(typed, DEFAULT_PORT, addresses->items, error);
}

Transport *dialer_connect(const char *typed, const AddressList *addresses,
                          const NetworkConditions *conditions, Error *error)
{
    if (!address_is_url(typed))
        return enet_transport_connect(addresses->items[0], conditions, error);
    if (!network_conditions_are_perfect(conditions)) {
        error_set(error,
                  "--bad-link imitates a network that loses datagrams, so it needs HOST:PORT, "
                  "not a ws:// address");
        return NULL;
    }
    WebSocketUrl url;
    return parse_url(typed, &url, error) ? websocket_client_connect(&url, addresses, error) : NULL;
}
