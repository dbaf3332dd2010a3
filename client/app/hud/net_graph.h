/* The state of the connection: each figure beside a chart of its last ten seconds. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/net/session.h"

enum { NET_SAMPLE_HZ = 10, NET_SAMPLES = 10 * NET_SAMPLE_HZ };

typedef enum {
    GAUGE_RTT,         /* ms */
    GAUGE_LOSS,        /* percent */
    GAUGE_LEAD,        /* ticks */
    GAUGE_DELAY,       /* ms */
    GAUGE_CORRECTIONS, /* since the sample before */
    GAUGE_DOWN,        /* bytes a second, over the last second */
    GAUGE_UP,
    GAUGE_COUNT,
} Gauge;

typedef struct {
    double at;
    NetStats stats;
    double readings[GAUGE_COUNT];
    bool silent; /* no snapshot has come for a while */
} NetSample;

/* All zero is ready to use. */
typedef struct {
    NetSample ring[NET_SAMPLES];
    size_t taken;
} NetGraph;

/* Call it every frame, shown or not, so that it opens on what has just gone wrong. */
void net_graph_record(NetGraph *graph, const NetStats *stats, double now);
/* The sample `age` before the newest, or the oldest that there is. */
const NetSample *net_graph_sample(const NetGraph *graph, size_t age);

void net_graph_draw(const NetGraph *graph, const Frame *frame);
