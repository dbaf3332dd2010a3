#include "client/net/input_pacer.h"
#include "protocol/codec/limits.h"
#include "tests/support/suite.h"

enum { TICKS = 60 };

/* One frame a tick. `changes` has a `c` for each tick whose input changes, and a `u` for an urgent
 * change. The result has an `x` for each tick in which a packet goes. */
static const char *pace(const char *changes, PacingNews news, bool snapshots_come)
{
    static char sent[TICKS + 1];
    InputPacer pacer = {0};
    uint32_t tick = 0;
    for (; changes[tick]; tick++) {
        news.changed |= changes[tick] != '.';
        news.urgent = changes[tick] == 'u';
        news.snapshot = snapshots_come ? 1 + tick / SNAPSHOT_EVERY : 0;
        /* The frames are a little slow, so that none falls on the very moment that one is due. */
        const bool due = input_pacer_take(&pacer, &news, 100 + tick * TICK_SECONDS * 1.001);
        sent[tick] = due ? 'x' : '.';
        news.changed &= !due;
    }
    sent[tick] = '\0';
    return sent;
}

static const PacingNews player = {.playing = true, .losses = 1};

START_TEST(a_steady_input_only_answers_each_snapshot)
{
    ck_assert_str_eq(pace("............", player, true), "x..x..x..x..");
}
END_TEST

START_TEST(packets_still_go_while_no_snapshot_comes)
{
    ck_assert_str_eq(pace("............", player, false), "x...x...x...");
}
END_TEST

START_TEST(a_change_goes_within_two_ticks_and_is_repeated_in_case_it_is_lost)
{
    ck_assert_str_eq(pace("....c..........", player, true), "x..x.x.x.x..x..");
}
END_TEST

START_TEST(an_input_that_keeps_changing_goes_thirty_times_a_second)
{
    ck_assert_str_eq(pace("..cccccccccccc", player, true), "x.x.x.x.x.x.x.");
}
END_TEST

START_TEST(a_lossy_link_keeps_the_full_rate)
{
    const PacingNews lossy = {.playing = true, .losses = 2};
    ck_assert_str_eq(pace("............", lossy, true), "xx.x.x.x.x.x");
}
END_TEST

START_TEST(a_change_that_partners_wait_for_goes_at_once)
{
    ck_assert_str_eq(pace("....u.....", player, true), "x..xx.x..x");
}
END_TEST

START_TEST(a_spectator_sends_ten_packets_a_second)
{
    const PacingNews spectator = {.losses = 1};
    ck_assert_str_eq(pace("................", spectator, true), "x.x.....x.....x.");
}
END_TEST

RUN_TESTS("input pacer", a_steady_input_only_answers_each_snapshot,
          packets_still_go_while_no_snapshot_comes,
          a_change_goes_within_two_ticks_and_is_repeated_in_case_it_is_lost,
          an_input_that_keeps_changing_goes_thirty_times_a_second, a_lossy_link_keeps_the_full_rate,
          a_change_that_partners_wait_for_goes_at_once, a_spectator_sends_ten_packets_a_second)
