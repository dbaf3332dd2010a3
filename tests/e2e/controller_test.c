#include "tests/support/hosting.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#define EXAMPLE(name) "python3 '" HAWSER_SOURCE_DIR "/docs/examples/" name "'"
/* So long that only a hang reaches it. */
#define PATIENTLY "--controller-timeout", "60"

START_TEST(the_example_crane_controller_loads_the_ship_cleanly)
{
    Outcome sim = process_run(
        ARGV("hawser-cli", "sim", "quay", "--controller", EXAMPLE("crane.py"), PATIENTLY));
    ck_assert_msg(json_is_true(json_object_get(sim.json, "finished")), "%s%s", sim.out, sim.err);
    ck_assert_double_eq(outcome_number(&sim, "strikes") + outcome_number(&sim, "scuffs"), 0);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(a_controller_that_is_slow_to_start_gives_the_same_run_online_as_offline)
{
    const char *racer = EXAMPLE("racer.py");
    const char *late_racer =
        "read -r first; sleep 3; (echo \"$first\"; cat) | " EXAMPLE("racer.py");
    Outcome sim =
        process_run(ARGV("hawser-cli", "sim", "girders", "--controller", racer, PATIENTLY));
    Host host = host_start(ARGV("--course", "girders"));
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                   "--controller", late_racer, PATIENTLY, "--runs", "1"));
    assert_run_matches(&bot, 0, &sim);
    host_stop(&host);
    outcome_destroy(&bot);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(a_faulty_controller_gets_a_clear_error)
{
    static const char *const faults[][3] = {
        {"read a; echo {}; exit 3", "tick 1: it exited with status 3"},
        {"kill -9 $$", "signal 9"},
        {"sleep 1000", "no answer within 0.2 s", "0.2"},
        {"echo hello; cat", "it answered \"hello\""},
        {"echo '{\"move_x\": 1}'; cat", "unknown key \"move_x\""},
        {"yes | tr -d '\\n'", "more than 4095 bytes"},
    };
    Host host = host_start(ARGV("--course", "quay"));
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const char *timeout = faults[i][2] ? faults[i][2] : "60";
        Process *both[] = {
            process_start(ARGV("hawser-cli", "sim", "quay", "--controller", faults[i][0],
                               "--controller-timeout", timeout)),
            process_start(ARGV("hawser-cli", "bot", host.address, "--room", "crane", "--controller",
                               faults[i][0], "--controller-timeout", timeout))};
        for (int which = 0; which < 2; which++) {
            Outcome outcome = process_wait(both[which], 120);
            ck_assert_int_eq(outcome.status, 1);
            ASSERT_MENTIONS(outcome.err, faults[i][1]);
            outcome_destroy(&outcome);
        }
    }
    host_stop(&host);
}
END_TEST

START_TEST(a_script_for_the_other_game_is_refused_with_its_line)
{
    Host host = host_start(ARGV("--course", "quay"));
    scratch_write("run.jsonl", "{\"tick\": 0}\n{\"tick\": 5, \"move_x\": 1}\n");
    Outcome bot = process_run(
        ARGV("hawser-cli", "bot", host.address, "--room", "crane", "--inputs", "run.jsonl"));
    ck_assert_int_eq(bot.status, 1);
    ASSERT_MENTIONS(bot.err, "run.jsonl: line 2: unknown key \"move_x\"");
    host_stop(&host);
    outcome_destroy(&bot);
}
END_TEST

RUN_TESTS("controller", the_example_crane_controller_loads_the_ship_cleanly,
          a_controller_that_is_slow_to_start_gives_the_same_run_online_as_offline,
          a_faulty_controller_gets_a_clear_error,
          a_script_for_the_other_game_is_refused_with_its_line)
