/* A bad link for real datagrams, below ENet: a local UDP relay that the client connects to in the
 * server's place. */
#pragma once

#include "protocol/address.h"
#include "protocol/bad_link.h"

typedef struct Relay Relay;

Relay *relay_create(const BadLinkSpec *spec, Address server, Error *error);
/* Passes on at once what it still holds for the server, such as a goodbye. Accepts NULL. */
void relay_destroy(Relay *relay);

Address relay_address(const Relay *relay);
/* Accepts NULL. */
void relay_pump(Relay *relay, double now);
