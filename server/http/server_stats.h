#pragma once

#include "server/monitor/metrics.h"

/* All that the web's threads know of the running server. */
typedef struct {
    ServerStatus status;
    Metrics metrics;
    double posted; /* by clock_seconds */
    bool sleeping; /* it has stopped ticking on purpose */
} ServerStats;
