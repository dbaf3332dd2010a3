/* IPv4 endpoints, the only kind that ENet has. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

enum { ADDRESS_TEXT_SIZE = 22 };

typedef struct {
    uint32_t host; /* in network byte order; 0 is every interface */
    uint16_t port;
} Address;

/* Reads HOST[:PORT], which may block on the resolver. */
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);
/* The same for a server to talk to. One on every interface says that it listens on 0.0.0.0, and
 * people paste that: it gives loopback. */
bool address_of_server(const char *text, uint16_t default_port, Address *address, Error *error);
Address address_loopback(uint16_t port);
bool address_equal(Address a, Address b);
/* "127.0.0.1:7390". Returns `out`. */
const char *address_text(char out[ADDRESS_TEXT_SIZE], Address address);
