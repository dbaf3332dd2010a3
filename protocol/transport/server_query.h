/* Asks servers what they are, without joining: one by its address, or all on the local networks.
 * It never blocks, and reads no clock. */
#pragma once

#include "protocol/codec/query.h"
#include "protocol/transport/address.h"

enum { LISTED_SERVERS_MAX = 64 };

#define NO_ANSWER "no answer: check that a server runs there and that its UDP port is open"

typedef struct {
    Address address;
    uint16_t version;
    double rtt;      /* seconds: the best so far */
    ServerInfo info; /* all zero if `version` is above PROTOCOL_VERSION */
} ServerListing;

typedef struct ServerQuery ServerQuery;

ServerQuery *server_query_one(Address server, Error *error);
/* Broadcasts to `port` on each of this machine's IPv4 networks. */
ServerQuery *server_query_lan(uint16_t port, Error *error);
/* Accepts NULL. */
void server_query_destroy(ServerQuery *query);

/* Takes answers, and asks again twice a second. */
void server_query_update(ServerQuery *query, double now);
/* Those that have answered, in that order. Valid until server_query_destroy. */
const ServerListing *server_query_results(const ServerQuery *query, size_t *count);
