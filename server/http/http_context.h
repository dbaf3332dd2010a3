/* What the HTTP threads make their replies from: copies of the server's state, and its files. */
#pragma once

#include "server/http/live.h"
#include "server/http/web_root.h"
#include "server/monitor/activity.h"
#include "server/monitor/metrics.h"
#include "shared/store/store.h"

typedef struct {
    ServerStatus status;
    Metrics metrics;
    double posted; /* when the copy was made, by clock_seconds */
    bool sleeping; /* the server is idle, and has stopped ticking on purpose */
} ServerStats;

typedef struct {
    const ServerStats *stats;
    Activity *activity; /* this request's own copy */
    RecordStore *store;
    Live *live;
    const WebRoot *web_root;
    const char *public_url; /* as in ServerSettings */
    double now;
} HttpContext;
