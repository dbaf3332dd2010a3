#include "client/app/hud/net_graph.h"
#include "tests/support/suite.h"

/* Frames at 60 a second, of which every third brings a snapshot of `bytes`, unless that is 0. */
static void run(NetGraph *graph, NetStats *stats, int from_second, int to_second, uint64_t bytes)
{
    for (int frame = 60 * from_second; frame < 60 * to_second; frame++) {
        if (frame % 3 == 0 && bytes > 0) {
            stats->snapshots++;
            stats->down_bytes += bytes;
        }
        net_graph_record(graph, stats, (frame + 0.5) / 60);
    }
}

START_TEST(totals_become_rates_and_an_outage_stays_in_the_history)
{
    static NetGraph graph;
    NetStats stats = {.down_bytes = 1000000};
    run(&graph, &stats, 0, 1, 100);
    ck_assert_double_eq_tol(net_graph_sample(&graph, 0)->readings[GAUGE_DOWN], 2000, 1);
    run(&graph, &stats, 1, 20, 100);
    run(&graph, &stats, 20, 22, 0);
    stats.corrections++;
    run(&graph, &stats, 22, 25, 50);

    ck_assert_double_eq_tol(net_graph_sample(&graph, 0)->readings[GAUGE_DOWN], 1000, 1);
    ck_assert(!net_graph_sample(&graph, 0)->silent);
    ck_assert(net_graph_sample(&graph, 35)->silent);
    ck_assert(!net_graph_sample(&graph, 60)->silent);
    for (size_t age = 0; age < NET_SAMPLES; age++)
        ck_assert_double_eq(net_graph_sample(&graph, age)->readings[GAUGE_CORRECTIONS], age == 29);
}
END_TEST

RUN_TESTS("net graph", totals_become_rates_and_an_outage_stays_in_the_history)
