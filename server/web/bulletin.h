#pragma once

#include "server/metrics.h"

/* All that the web's threads know of the running server. */
typedef struct {
    Status status;
    Metrics metrics;
    double posted; /* by clock_seconds */
    bool resting;  /* it has stopped ticking on purpose */
} Bulletin;
