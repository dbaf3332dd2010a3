/* The ENet transport: UDP, on IPv4 only. */
#pragma once

#include "protocol/transport/transport.h"

/* Starts to connect, through a simulated network with the given conditions. */
Transport *enet_transport_connect(Address server, const NetworkConditions *conditions,
                                  Error *error);

/* It counts the datagrams that it turns away in `rejected`, which outlives it. */
Transport *enet_transport_listen(Address address, uint16_t peers, uint64_t rejected[REJECT_COUNT],
                                 Error *error);

/* In the rest, `base` must have come from enet_transport_listen. */

/* Moves it to the host of `address`. It keeps its port, its peers and its socket's descriptor. */
bool enet_transport_rebind(Transport *base, Address address, Error *error);
/* The socket's descriptor, only for waiting on. */
int enet_transport_socket(const Transport *base);
/* The size of the receive buffer that the kernel granted, in bytes. */
int enet_transport_receive_buffer(const Transport *base);
