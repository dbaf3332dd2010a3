#include "protocol/transport/dialer.h"

#include "protocol/transport/enet/enet_transport.h"

bool dialer_resolve(const char *typed, AddressList *addresses, Error *error)
{
    *addresses = (AddressList){.count = 1};
    return address_of_server(typed, DEFAULT_PORT, addresses->items, error);
}

Transport *dialer_connect(const char *typed, const AddressList *addresses,
                          const NetworkConditions *conditions, Error *error)
{
    (void)typed;
    return enet_transport_connect(addresses->items[0], conditions, error);
}
