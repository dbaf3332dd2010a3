/* The network graph: each connection statistic beside a chart of its last ten seconds. */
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

/* Call it every frame, even while hidden, so that the graph has history when it is opened. */
void net_graph_record(NetGraph *graph, const NetStats *stats, double now);
/* The sample `age` steps before the newest, or the oldest if there are fewer. */
const NetSample *net_graph_sample(const NetGraph *graph, size_t age);

void net_graph_draw(const NetGraph *graph, const Frame *frame);
