#include "protocol/bad_link.h"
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

static void count_copies(Deliveries *tally, const uint8_t copies[SENT])
{
    int bursts = 0;
    for (int i = 0; i < SENT; i++) {
        tally->lost += copies[i] == 0 ? 100.0 / SENT : 0;
        tally->duplicated += copies[i] == 2 ? 100.0 / SENT : 0;
        bursts += copies[i] == 0 && (i == 0 || copies[i - 1] > 0);
    }
    tally->burst = tally->lost / 100 * SENT / greater(bursts, 1);
}

/* Sends a datagram each millisecond, holding its own time. */
static Deliveries measure(BadLinkSpec spec, uint32_t stream)
{
    BadLink *link = bad_link_create(&spec, stream);
    Deliveries tally = {.least_delay = FLUSH_MS};
    uint8_t copies[SENT] = {0};
    uint32_t newest = 0;
    for (uint32_t ms = 0; ms < SENT + FLUSH_MS; ms++) {
        if (ms < SENT)
            bad_link_push(link, (const uint8_t *)&ms, sizeof ms, ms / 1000.0);
        for (uint32_t sent = 0; bad_link_pop(link, (uint8_t *)&sent, sizeof sent, ms / 1000.0);) {
            copies[sent]++;
            tally.overtaken += sent < newest ? 100.0 / SENT : 0;
            newest = sent > newest ? sent : newest;
            tally.least_delay = lesser(tally.least_delay, ms - sent);
            tally.most_delay = greater(tally.most_delay, ms - sent);
            tally.mean_delay += (double)(ms - sent) / SENT;
            tally.order = hash_mix(tally.order, sent);
        }
    }
    bad_link_destroy(link);
    count_copies(&tally, copies);
    return tally;
}

START_TEST(a_perfect_link_delivers_everything_at_once)
{
    const Deliveries tally = measure((BadLinkSpec){0}, 0);
    ck_assert_double_eq(tally.lost + tally.duplicated + tally.overtaken + tally.most_delay, 0);
}
END_TEST

START_TEST(losses_have_the_share_and_burst_length_asked_for)
{
    const Deliveries independent = measure((BadLinkSpec){.loss = 10}, 0);
    ck_assert_double_eq_tol(independent.lost, 10, 0.5);
    ck_assert_double_eq_tol(independent.burst, 1 / 0.9, 0.03);
    const Deliveries bursty = measure((BadLinkSpec){.loss = 10, .burst = 5}, 0);
    ck_assert_double_eq_tol(bursty.lost, 10, 1.5);
    ck_assert_double_eq_tol(bursty.burst, 5, 0.5);
    ck_assert_double_eq_tol(measure((BadLinkSpec){.loss = 80, .burst = 2}, 0).lost, 80, 1);
    ck_assert_double_eq_tol(measure((BadLinkSpec){.loss = 100, .burst = 2}, 0).lost, 100, 1e-6);
}
END_TEST

START_TEST(delay_is_half_the_round_trip_plus_jitter)
{
    const Deliveries tally = measure((BadLinkSpec){.rtt = 200, .jitter = 40}, 0);
    ck_assert_double_eq_tol(tally.least_delay, 100, 1.5);
    ck_assert_double_eq_tol(tally.mean_delay, 120, 1);
    ck_assert_double_eq_tol(tally.most_delay, 140, 1.5);
}
END_TEST

START_TEST(duplicates_and_reordering_have_the_shares_asked_for)
{
    ck_assert_double_eq_tol(measure((BadLinkSpec){.duplicate = 5}, 0).duplicated, 5, 0.4);
    const Deliveries tally = measure((BadLinkSpec){.reorder = 5}, 0);
    ck_assert_double_eq_tol(tally.overtaken, 5, 0.4);
    ck_assert_double_eq_tol(tally.most_delay, 50, 1.5);
}
END_TEST

START_TEST(the_seed_and_the_stream_decide_what_happens)
{
    BadLinkSpec spec = {.jitter = 10, .loss = 10, .seed = 7};
    const uint64_t order = measure(spec, 0).order;
    ck_assert_uint_eq(measure(spec, 0).order, order);
    ck_assert_uint_ne(measure(spec, 1).order, order);
    spec.seed++;
    ck_assert_uint_ne(measure(spec, 0).order, order);
}
END_TEST

START_TEST(every_setting_is_read)
{
    BadLinkSpec spec;
    Error error;
    ck_assert(bad_link_parse("rtt=200, jitter=3,loss=2.5,burst=4,duplicate=5 reorder=6,seed=7,",
                             &spec, &error));
    ck_assert(spec.rtt == 200 && spec.jitter == 3 && spec.loss == 2.5 && spec.burst == 4);
    ck_assert(spec.duplicate == 5 && spec.reorder == 6 && spec.seed == 7);
    ck_assert(!bad_link_is_perfect(&spec));
    ck_assert(bad_link_parse("", &spec, &error) && bad_link_is_perfect(&spec));
}
END_TEST

static void assert_refused(const char *text, const char *named)
{
    Error error;
    ck_assert(!bad_link_parse(text, &(BadLinkSpec){0}, &error));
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

RUN_TESTS("bad_link", a_perfect_link_delivers_everything_at_once,
          losses_have_the_share_and_burst_length_asked_for,
          delay_is_half_the_round_trip_plus_jitter,
          duplicates_and_reordering_have_the_shares_asked_for,
          the_seed_and_the_stream_decide_what_happens, every_setting_is_read,
          a_bad_setting_is_named)
