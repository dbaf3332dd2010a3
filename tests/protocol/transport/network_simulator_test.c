#include "protocol/transport/network_simulator.h"
#include "shared/sim/random.h"
#include "shared/sim/vec.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

enum { SENT = 50000, FLUSH_MS = 500 };

/* Shares are percentages of what was sent, and delays are in ms. */
typedef struct {
    double lost, duplicated, overtaken, burst;
    double least_delay, mean_delay, most_delay;
    uint64_t order;
} Deliveries;

static void count_copies(Deliveries *vote_status, const uint8_t copies[SENT])
{
    int bursts = 0;
    for (int i = 0; i < SENT; i++) {
        vote_status->lost += copies[i] == 0 ? 100.0 / SENT : 0;
        vote_status->duplicated += copies[i] == 2 ? 100.0 / SENT : 0;
        bursts += copies[i] == 0 && (i == 0 || copies[i - 1] > 0);
    }
    vote_status->burst = vote_status->lost / 100 * SENT / max_real(bursts, 1);
}

/* Sends a datagram each millisecond, holding its own time. */
static Deliveries measure(NetworkConditions conditions, uint32_t stream)
{
    NetworkSimulator *simulator = network_simulator_create(&conditions, stream);
    Deliveries vote_status = {.least_delay = FLUSH_MS};
    uint8_t copies[SENT] = {0};
    uint32_t newest = 0;
    for (uint32_t ms = 0; ms < SENT + FLUSH_MS; ms++) {
        if (ms < SENT)
            network_simulator_push(simulator, (const uint8_t *)&ms, sizeof ms, ms / 1000.0);
        for (uint32_t sent = 0;
             network_simulator_pop(simulator, (uint8_t *)&sent, sizeof sent, ms / 1000.0);) {
            copies[sent]++;
            vote_status.overtaken += sent < newest ? 100.0 / SENT : 0;
            newest = sent > newest ? sent : newest;
            vote_status.least_delay = min_real(vote_status.least_delay, ms - sent);
            vote_status.most_delay = max_real(vote_status.most_delay, ms - sent);
            vote_status.mean_delay += (double)(ms - sent) / SENT;
            vote_status.order = hash_mix(vote_status.order, sent);
        }
    }
    network_simulator_destroy(simulator);
    count_copies(&vote_status, copies);
    return vote_status;
}

START_TEST(a_perfect_network_delivers_everything_at_once)
{
    const Deliveries vote_status = measure((NetworkConditions){0}, 0);
    ck_assert_double_eq(vote_status.lost + vote_status.duplicated + vote_status.overtaken +
                            vote_status.most_delay,
                        0);
}
END_TEST

START_TEST(losses_have_the_share_and_burst_length_asked_for)
{
    const Deliveries independent = measure((NetworkConditions){.loss = 10}, 0);
    ck_assert_double_eq_tol(independent.lost, 10, 0.5);
    ck_assert_double_eq_tol(independent.burst, 1 / 0.9, 0.03);
    const Deliveries bursty = measure((NetworkConditions){.loss = 10, .burst = 5}, 0);
    ck_assert_double_eq_tol(bursty.lost, 10, 1.5);
    ck_assert_double_eq_tol(bursty.burst, 5, 0.5);
    ck_assert_double_eq_tol(measure((NetworkConditions){.loss = 80, .burst = 2}, 0).lost, 80, 1);
    ck_assert_double_eq_tol(measure((NetworkConditions){.loss = 100, .burst = 2}, 0).lost, 100,
                            1e-6);
}
END_TEST

START_TEST(delay_is_half_the_round_trip_plus_jitter)
{
    const Deliveries vote_status = measure((NetworkConditions){.rtt = 200, .jitter = 40}, 0);
    ck_assert_double_eq_tol(vote_status.least_delay, 100, 1.5);
    ck_assert_double_eq_tol(vote_status.mean_delay, 120, 1);
    ck_assert_double_eq_tol(vote_status.most_delay, 140, 1.5);
}
END_TEST

START_TEST(duplicates_and_reordering_have_the_shares_asked_for)
{
    ck_assert_double_eq_tol(measure((NetworkConditions){.duplicate = 5}, 0).duplicated, 5, 0.4);
    const Deliveries vote_status = measure((NetworkConditions){.reorder = 5}, 0);
    ck_assert_double_eq_tol(vote_status.overtaken, 5, 0.4);
    ck_assert_double_eq_tol(vote_status.most_delay, 50, 1.5);
}
END_TEST

START_TEST(the_seed_and_the_stream_decide_what_happens)
{
    NetworkConditions conditions = {.jitter = 10, .loss = 10, .seed = 7};
    const uint64_t order = measure(conditions, 0).order;
    ck_assert_uint_eq(measure(conditions, 0).order, order);
    ck_assert_uint_ne(measure(conditions, 1).order, order);
    conditions.seed++;
    ck_assert_uint_ne(measure(conditions, 0).order, order);
}
END_TEST

START_TEST(every_setting_is_read)
{
    NetworkConditions conditions;
    Error error;
    ck_assert(network_conditions_parse(
        "rtt=200, jitter=3,loss=2.5,burst=4,duplicate=5 reorder=6,seed=7,", &conditions, &error));
    ck_assert(conditions.rtt == 200 && conditions.jitter == 3 && conditions.loss == 2.5 &&
              conditions.burst == 4);
    ck_assert(conditions.duplicate == 5 && conditions.reorder == 6 && conditions.seed == 7);
    ck_assert(!network_conditions_are_perfect(&conditions));
    ck_assert(network_conditions_parse("", &conditions, &error) &&
              network_conditions_are_perfect(&conditions));
}
END_TEST

static void assert_refused(const char *text, const char *named)
{
    Error error;
    ck_assert(!network_conditions_parse(text, &(NetworkConditions){0}, &error));
    ASSERT_MENTIONS(error.text, named);
}

START_TEST(a_bad_setting_is_named)
{
    assert_refused("rtt=1,lag=5", "\"lag\"");
    assert_refused("loss", "\"loss\"");
    assert_refused("loss=101", "loss: ");
    assert_refused("rtt=-1", "rtt: ");
    assert_refused("jitter=much", "jitter: ");
    assert_refused("seed=1.5", "seed: ");
}
END_TEST

RUN_TESTS("network_simulator", a_perfect_network_delivers_everything_at_once,
          losses_have_the_share_and_burst_length_asked_for,
          delay_is_half_the_round_trip_plus_jitter,
          duplicates_and_reordering_have_the_shares_asked_for,
          the_seed_and_the_stream_decide_what_happens, every_setting_is_read,
          a_bad_setting_is_named)
