/* Conversions between Hawser's addresses and ENet's. */
#pragma once

#include "protocol/transport/address.h"

#include <enet/enet.h>

/* The address must be IPv4. */
static inline ENetAddress address_to_enet(Address address)
{
    return (ENetAddress){address_ipv4(address), address.port};
}

static inline Address address_from_enet(ENetAddress address)
{
    return address_from_ipv4(address.host, address.port);
}
