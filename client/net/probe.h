/* Asks servers what they are, without joining: one by its address, or all on the local networks.
 * It never blocks, and reads no clock. */
#pragma once

#include "protocol/address.h"
#include "protocol/query.h"

enum { PROBE_SERVERS_MAX = 64 };

typedef struct {
    Address address;
    uint16_t version;
    double rtt;    /* seconds: the best so far */
    Notice notice; /* all zero unless `version` is PROTOCOL_VERSION */
} Sounding;

typedef struct Probe Probe;

Probe *probe_server(Address server, Error *error);
/* Broadcasts to `port` on each of this machine's IPv4 networks. */
Probe *probe_lan(uint16_t port, Error *error);
/* Accepts NULL. */
void probe_destroy(Probe *probe);

/* Takes answers, and asks again twice a second. */
void probe_update(Probe *probe, double now);
/* Those that have answered, in that order. Valid until probe_destroy. */
const Sounding *probe_results(const Probe *probe, size_t *count);
