/* A network simulator: seeded delay, loss, duplication and reordering, for one direction. */
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define BAD_LINK_HELP "rtt=MS,jitter=MS,loss=%,burst=N,duplicate=%,reorder=%,seed=N (any of them)"

/* All zero is a perfect network. Each value applies to both directions. */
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
bool network_conditions_parse(const char *text, NetworkConditions *conditions, Error *error);
bool network_conditions_are_perfect(const NetworkConditions *conditions);

typedef struct NetworkSimulator NetworkSimulator;

/* Simulators with the same seed but different `stream` make different random choices. */
NetworkSimulator *network_simulator_create(const NetworkConditions *conditions, uint32_t stream);
void network_simulator_destroy(NetworkSimulator *simulator);

void network_simulator_push(NetworkSimulator *simulator, const uint8_t *bytes, size_t size,
                            double now);
/* Returns the size of the next datagram that is due, or 0. It is cut to `capacity`. */
size_t network_simulator_pop(NetworkSimulator *simulator, uint8_t *out, size_t capacity,
                             double now);
