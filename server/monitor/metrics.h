/* A server's metrics, in Prometheus's text format. */
#pragma once

#include "server/monitor/status.h"

#include <stdio.h>

enum { TICK_BUCKETS = 10 };

/* A pass is one turn of the loop: it reads, runs the ticks that are due, and sends. A busy
 * server's extra reading between ticks is no part of one. */
typedef struct {
    uint64_t buckets[TICK_BUCKETS]; /* not cumulative; the slowest passes are in none */
    uint64_t passes, ticks, late, dropped;
    double seconds;
} Metrics;

/* `ticks` is at least 1, and `deferred` of them were made to wait on purpose. */
void metrics_count_pass(Metrics *metrics, uint32_t ticks, uint32_t deferred, uint64_t dropped,
                        double seconds);

void metrics_write(FILE *file, const Metrics *metrics, const ServerStatus *status);
