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
} BadLinkSpec;

/* Reads the form that BAD_LINK_HELP shows. */
bool bad_link_parse(const char *text, BadLinkSpec *spec, Error *error);
bool bad_link_is_perfect(const BadLinkSpec *spec);

typedef struct BadLink BadLink;

/* Links of one spec but different `stream` make different choices. */
BadLink *bad_link_create(const BadLinkSpec *spec, uint32_t stream);
void bad_link_destroy(BadLink *link);

void bad_link_push(BadLink *link, const uint8_t *bytes, size_t size, double now);
/* Returns the size of the next datagram that is due, or 0. It is cut to `capacity`. */
size_t bad_link_pop(BadLink *link, uint8_t *out, size_t capacity, double now);
