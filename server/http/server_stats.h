/* The copy of the server's state that the HTTP threads read. */
#pragma once

#include "server/monitor/metrics.h"

typedef struct {
    ServerStatus status;
    Metrics metrics;
    double posted; /* when the copy was made, by clock_seconds */
    bool sleeping; /* the server is idle, and has stopped ticking on purpose */
} ServerStats;
