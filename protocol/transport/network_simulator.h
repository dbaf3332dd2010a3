/* A seeded model of a bad network path, for one direction. It holds datagrams until they are due.
 */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define BAD_LINK_HELP "rtt=MS,jitter=MS,loss=%,burst=N,duplicate=%,reorder=%,seed=N (any of them)"

/* All zero is a perfect link. Each value applies to both directions. */
typedef struct {
    double rtt;       /* ms; each direction gets half */
    double jitter;    /* ms; each datagram is delayed by up to this much more */
    double loss;      /* percent */
    double burst;     /* mean datagrams lost in a row; up to 1, losses are independent */
    double duplicate; /* percent */
    double reorder;   /* percent of datagrams held back for 50 ms more */
    uint32_t seed;
} NetworkConditions;

/* Reads the form that BAD_LINK_HELP shows. */
bool network_conditions_parse(const char *text, NetworkConditions *spec, Error *error);
bool network_conditions_are_perfect(const NetworkConditions *spec);

typedef struct NetworkSimulator NetworkSimulator;

/* Links of one spec but different `stream` make different choices. */
NetworkSimulator *network_simulator_create(const NetworkConditions *spec, uint32_t stream);
void network_simulator_destroy(NetworkSimulator *simulator);

void network_simulator_push(NetworkSimulator *simulator, const uint8_t *bytes, size_t size,
                            double now);
/* Returns the size of the next datagram that is due, or 0. It is cut to `capacity`. */
size_t network_simulator_pop(NetworkSimulator *simulator, uint8_t *out, size_t capacity,
                             double now);
