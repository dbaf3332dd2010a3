/* How a client reaches a server, from its address as the player typed it: HOST[:PORT] for UDP, or
 * a WebSocket URL. Each platform has its own implementation of these two functions. */
#pragma once

#include "protocol/transport/transport.h"

enum { ADDRESS_LIST_MAX = 4 };

/* In the order in which to try them. */
typedef struct {
    Address items[ADDRESS_LIST_MAX];
    size_t count;
} AddressList;

/* It may block on the resolver. Where the platform resolves a URL by itself, the list is empty. */
bool dialer_resolve(const char *typed, AddressList *addresses, Error *error);

/* Starts to connect to `typed`, which resolved to `addresses`, through a simulated network with the
 * given conditions. It does not block. */
Transport *dialer_connect(const char *typed, const AddressList *addresses,
                          const NetworkConditions *conditions, Error *error);
