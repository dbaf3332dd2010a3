#include "server/server.h"
#include "shared/base/memory.h"
#include "tests/support/suite.h"
#include "tests/virtual/lag_trials.h"

static void assert_exact(ScriptTrial trial)
{
    ck_assert_int_eq(trial.exact, trial.runs);
    ck_assert_uint_eq(trial.corrections, 0);
}

START_TEST(a_terrible_link_and_a_blackout_change_no_race)
{
    assert_exact(trial_script("bridge", "practice", TERRIBLE_LINK, 8));
}
END_TEST

START_TEST(a_terrible_link_and_a_blackout_change_no_crane_run)
{
    assert_exact(trial_script("quay", "crane", TERRIBLE_LINK, 4));
}
END_TEST

/* lag_bench runs a hundred. */
START_TEST(ten_minutes_at_thirty_percent_loss_disconnect_nobody)
{
    const EnduranceTrial trial = trial_endurance(LOSSY_LINK, 4, 600, 0);
    ck_assert_double_eq_tol(trial.loss, 0.3, 0.02);
    ck_assert_int_eq(trial.disconnects, 0);
    ck_assert_uint_eq(trial.corrections, 0);
}
END_TEST

static void assert_drawn_truly(RivalTrial trial)
{
    ck_assert_uint_gt(trial.entities, 5000);
    ck_assert_double_le(trial.error_95, 0.1);
    ck_assert_double_gt(trial.delay_max, 0);
    ck_assert_double_le(trial.delay_max, 0.2);
    ck_assert_double_lt(trial.extrapolated, 0.01);
}

START_TEST(rivals_are_drawn_within_a_tenth_of_a_unit_of_their_true_path)
{
    static const char *const courses[] = {"bridge", "regatta", "smugglers", "wreck"};
    for (size_t i = 0; i < COUNT_OF(courses); i++)
        assert_drawn_truly(trial_rivals(courses[i], POOR_LINK, 4));
}
END_TEST

START_TEST(a_server_that_defers_ticks_changes_no_race_and_shows_rivals_as_truly)
{
    assert_exact(trial_script("girders", "practice", TERRIBLE_LINK, DEFER_CLIENTS_MIN));
    assert_drawn_truly(trial_rivals("girders", POOR_LINK, DEFER_CLIENTS_MIN));
}
END_TEST

START_TEST(a_clock_one_percent_out_keeps_its_lead_for_ten_minutes)
{
    for (int percent = 99; percent <= 101; percent += 2) {
        const DriftTrial lossy = trial_drift(POOR_LINK, percent / 100.0, 600);
        ck_assert_double_le(lossy.lead, 3);
        ck_assert_uint_eq(lossy.corrections, 0);
        ck_assert_double_le(trial_drift("rtt=100", percent / 100.0, 600).buffer, 3);
    }
}
END_TEST

RUN_TESTS("lag", a_terrible_link_and_a_blackout_change_no_race,
          a_terrible_link_and_a_blackout_change_no_crane_run,
          ten_minutes_at_thirty_percent_loss_disconnect_nobody,
          rivals_are_drawn_within_a_tenth_of_a_unit_of_their_true_path,
          a_server_that_defers_ticks_changes_no_race_and_shows_rivals_as_truly,
          a_clock_one_percent_out_keeps_its_lead_for_ten_minutes)
