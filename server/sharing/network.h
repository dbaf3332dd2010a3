/* This machine's own addresses, and how far an address reaches. Nothing here sends a packet. */
#pragma once

#include "protocol/transport/address.h"

typedef enum {
    NETWORK_ANY, /* 0.0.0.0 or ::, which a listener uses for every interface */
    NETWORK_LOOPBACK,
    NETWORK_PRIVATE,
    NETWORK_CARRIER, /* inside a provider's NAT */
    NETWORK_PUBLIC,
} NetworkKind;

NetworkKind network_kind(Address address);

typedef struct {
    Address address;
    char name[32];
} NetworkInterface;

/* Lists the IPv4 addresses but for loopback. That of the default route comes first, ahead of the
 * bridges of containers. Returns how many it wrote. */
int network_interfaces(NetworkInterface *interfaces, int capacity);
