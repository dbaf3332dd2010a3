/* A lag proxy: a local UDP socket that the client connects to in the server's place. It forwards
 * each datagram through the network simulator. */
#pragma once

#include "protocol/transport/address.h"
#include "protocol/transport/network_simulator.h"

typedef struct LagProxy LagProxy;

LagProxy *lag_proxy_create(const NetworkConditions *conditions, Address server, Error *error);
/* First sends the server all that it still holds, such as a disconnect. Accepts NULL. */
void lag_proxy_destroy(LagProxy *lag_proxy);

Address lag_proxy_address(const LagProxy *lag_proxy);
/* Reads what has arrived, and forwards what is due. Accepts NULL. */
void lag_proxy_pump(LagProxy *lag_proxy, double now);
