/* Network addresses: an IPv6 or IPv4 host, and a port. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

enum { HOST_TEXT_SIZE = 46, ADDRESS_TEXT_SIZE = HOST_TEXT_SIZE + 8, HOST_NAME_SIZE = 256 };

typedef struct {
    uint8_t host[16]; /* IPv6, in network byte order; IPv4 is mapped as ::ffff:a.b.c.d */
    uint16_t port;
} Address;

/* An IPv4 host is a number in network byte order, as sockets hold it. 0 is every interface. */
Address address_from_ipv4(uint32_t host, uint16_t port);
uint32_t address_ipv4(Address address);
bool address_is_ipv4(Address address);
/* For what cannot use IPv6: fails, and says so, unless the address is IPv4. */
bool address_require_ipv4(Address address, Error *error);
/* 127.0.0.1 */
Address address_loopback(uint16_t port);
/* In 127.0.0.0/8, or ::1. */
bool address_is_loopback(Address address);
/* 0.0.0.0 or ::, which to a listener is every interface. */
bool address_is_unspecified(Address address);

bool address_equal(Address a, Address b);
/* What limits and bans go by, with port 0: an IPv4 host, or an IPv6 host's /64 network, since one
 * subscriber can use any address in that. */
Address address_network(Address address);

/* "127.0.0.1:7390" or "[::1]:7390". Returns `out`. */
const char *address_text(char out[ADDRESS_TEXT_SIZE], Address address);
/* "127.0.0.1" or "::1". Returns `out`. */
const char *address_host_text(char out[HOST_TEXT_SIZE], Address address);
/* Reads a host in that numeric form. The port is 0. */
bool address_parse_host(const char *text, Address *address);
/* Splits HOST, HOST:PORT, IPV6, [IPV6] or [IPV6]:PORT. `*port` is kept if the text has none. */
bool address_split(const char *text, char host[HOST_NAME_SIZE], uint16_t *port, Error *error);

/* The hosts whose first `bits` bits, of 128, are those of `first`. */
typedef struct {
    Address first;
    uint16_t bits;
} AddressRange;

/* Reads a numeric host, or a network such as 10.0.0.0/8. */
bool address_range_parse(const char *text, AddressRange *range, Error *error);
bool address_range_contains(AddressRange range, Address address);

/* Reads any of the forms of address_split. A name gives its IPv4 address, and may block on the
 * resolver. */
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);
/* The same, for a server to connect to. A server on every interface says that it listens on
 * 0.0.0.0, and people paste that, so it gives loopback. */
bool address_of_server(const char *text, uint16_t default_port, Address *address, Error *error);
