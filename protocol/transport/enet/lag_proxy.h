/* A bad link for real datagrams, below ENet: a local UDP relay that the client connects to in the
 * server's place. */
#pragma once

#include "protocol/transport/address.h"
#include "protocol/transport/network_simulator.h"

typedef struct LagProxy LagProxy;

LagProxy *lag_proxy_create(const NetworkConditions *spec, Address server, Error *error);
/* Passes on at once what it still holds for the server, such as a goodbye. Accepts NULL. */
void lag_proxy_destroy(LagProxy *lag_proxy);

Address lag_proxy_address(const LagProxy *lag_proxy);
/* Accepts NULL. */
void lag_proxy_pump(LagProxy *lag_proxy, double now);
