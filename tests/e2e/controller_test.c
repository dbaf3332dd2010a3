#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

START_TEST(the_example_racer_finishes_girders)
{
    Outcome sim = process_run(
        ARGV("hawser-cli", "sim", "girders", "--controller", EXAMPLE("racer.py"), PATIENTLY));
    ck_assert_msg(json_is_true(json_object_get(sim.json, "finished")), "%s%s", sim.out, sim.err);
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

#define RUN_RIGHT "echo '{\"move_x\": 1}'"

static int count_in_file(const char *path, const char *part)
{
    char *text = scratch_read(path);
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    free(text);
    return count;
}

static Outcome sim_dash(const char *controller)
{
    map_file("dash.tmj", MAP_DASH);
    return process_run(ARGV("hawser-cli", "sim", "dash.tmj", "--controller", controller, PATIENTLY,
                            "--trace", "run.csv", "--record", "run.hawser"));
}

START_TEST(its_streams_open_by_name_and_it_sees_the_finish)
{
    Outcome sim = sim_dash("while read -r line; do echo \"$line\" >>seen; " RUN_RIGHT
                           "; done </dev/stdin >/dev/stdout");
    ck_assert_msg(sim.status == 0 && !sim.err[0], "%s", sim.err);
    ck_assert_int_eq(count_in_file("seen", "\"finished\": false"),
                     (int)outcome_number(&sim, "ticks"));
    ck_assert_int_eq(count_in_file("seen", "\"finished\": true"), 1);
    outcome_destroy(&sim);
}
END_TEST

/* It gives all its answers in one write, so that no busy machine can make a later one late. They
 * keep changing, so the run differs if any is taken in another tick than its own. */
#define ANSWER_AHEAD "cat answers; cat >/dev/null"

START_TEST(a_controller_that_is_slow_to_start_gives_the_same_run_online_as_offline)
{
    char answers[4000] = "";
    size_t used = 0;
    for (int tick = 0; tick < 200; tick++)
        used += (size_t)snprintf(answers + used, sizeof answers - used, "{\"move_x\":%d}\n",
                                 tick % 5 == 2 ? -1 : 1);
    scratch_write("answers", answers);
    Outcome sim = sim_dash(ANSWER_AHEAD);
    Host host = host_start(ARGV("--course", "dash.tmj"));
    const char *late = "sleep 3; " ANSWER_AHEAD;
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                   "--controller", late, PATIENTLY, "--runs", "1"));
    assert_run_matches(&bot, 0, &sim);
    host_stop(&host);
    outcome_destroy(&bot);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(online_it_sees_each_finish_and_may_exit_there)
{
    static const char *const controllers[] = {
        "while read -r line; do echo \"$line\" >>seen; " RUN_RIGHT "; done",
        "while read -r line; do echo \"$line\" >>seen; "
        "case $line in *'\"finished\": true'*) exit 1; esac; " RUN_RIGHT "; done",
    };
    Host host = host_start(ARGV("--course", map_file("dash.tmj", MAP_DASH)));
    for (size_t i = 0; i < sizeof controllers / sizeof *controllers; i++) {
        Outcome sim = sim_dash(controllers[i]);
        ck_assert_int_eq(sim.status, 0);
        unlink("seen");
        Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                       "--controller", controllers[i], PATIENTLY, "--runs", "2"));
        assert_run_matches(&bot, 0, &sim);
        assert_run_matches(&bot, 1, &sim);
        ck_assert_int_eq(count_in_file("seen", "\"finished\": true"), 2);
        outcome_destroy(&bot);
        outcome_destroy(&sim);
    }
    host_stop(&host);
}
END_TEST

START_TEST(a_crash_leaves_the_ticks_that_were_played)
{
    static const char *const controllers[] = {
        "for tick in 0 1 2; do read -r line; " RUN_RIGHT "; done; exit 3",
        "exit 3", /* has played nothing, so the first one's files stay */
    };
    for (size_t i = 0; i < sizeof controllers / sizeof *controllers; i++) {
        Outcome sim = sim_dash(controllers[i]);
        ck_assert_int_eq(sim.status, 1);
        ck_assert_int_eq(count_in_file("run.csv", "\n"), 1 + 4);
        Outcome verify = process_run(ARGV("hawser-cli", "verify", "run.hawser"));
        ck_assert_double_eq(outcome_number(&verify, "ticks"), 3);
        outcome_destroy(&verify);
        outcome_destroy(&sim);
    }
}
END_TEST

/* A named pipe for a controller's processes to hold, which hangs up when the last has ended. */
static int open_lifeline(void)
{
    ck_assert_int_eq(mkfifo("lifeline", 0600), 0);
    return open("lifeline", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static void await_hangup(int lifeline)
{
    struct pollfd watch = {.fd = lifeline};
    ck_assert_msg(poll(&watch, 1, 60000) == 1, "a process of the controller's lives on");
    close(lifeline);
}

START_TEST(its_children_end_with_it)
{
    const int lifeline = open_lifeline();
    Outcome sim =
        sim_dash("exec 3>lifeline; sleep 200 & while read -r line; do " RUN_RIGHT "; done");
    ck_assert_int_eq(sim.status, 0);
    await_hangup(lifeline);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(a_hung_one_ends_on_an_interrupt)
{
    const char *hung =
        "exec 3>lifeline; read -r line; echo {}; read -r line; echo hung >&2; sleep 200";
    Host host = host_start(ARGV("--course", "quay"));
    const char *const *commands[] = {
        ARGV("hawser-cli", "sim", "quay", "--trace", "run.csv", "--controller", hung,
             "--controller-timeout", "200"),
        ARGV("hawser-cli", "bot", host.address, "--room", "crane", "--controller", hung,
             "--controller-timeout", "200"),
    };
    for (int i = 0; i < 2; i++) {
        const int lifeline = open_lifeline();
        Process *process = process_start(commands[i]);
        process_await_log(process, "hung", 60);
        process_signal(process, SIGINT);
        Outcome outcome = process_wait(process, 60);
        ck_assert_int_eq(outcome.status, i == 0 ? 128 + SIGINT : 0);
        await_hangup(lifeline);
        unlink("lifeline");
        outcome_destroy(&outcome);
    }
    ck_assert_int_eq(count_in_file("run.csv", "\n"), 1 + 2);
    host_stop(&host);
}
END_TEST

START_TEST(dead_controllers_fail_the_command_though_another_finishes)
{
    const char *one_lives = "mkdir first || exit 3; while read -r line; do " RUN_RIGHT "; done";
    Host host = host_start(ARGV("--course", map_file("dash.tmj", MAP_DASH)));
    Outcome bot =
        process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice", "--count", "3",
                         "--controller", one_lives, PATIENTLY, "--runs", "1"));
    ck_assert_int_eq(bot.status, 1);
    ASSERT_MENTIONS(bot.err, "2 of 3 clients failed");
    ck_assert_uint_eq(json_array_size(json_object_get(bot.json, "runs")), 1);
    host_stop(&host);
    outcome_destroy(&bot);
}
END_TEST

START_TEST(an_answer_may_end_with_cr_or_with_a_crlf_that_comes_in_two_parts)
{
    const char *answers = "for text in '{}\\r' '{}\\r' '\\n{}\\r\\n' '{}\\r\\r\\n' '\\r{}\\n'; "
                          "do read -r line; printf \"$text\"; done; exit 3";
    Outcome sim =
        process_run(ARGV("hawser-cli", "sim", "quay", "--controller", answers, PATIENTLY));
    ASSERT_MENTIONS(sim.err, "tick 5: it exited with status 3");
    outcome_destroy(&sim);
}
END_TEST

RUN_TESTS("controller", an_answer_may_end_with_cr_or_with_a_crlf_that_comes_in_two_parts,
          its_streams_open_by_name_and_it_sees_the_finish,
          online_it_sees_each_finish_and_may_exit_there, a_crash_leaves_the_ticks_that_were_played,
          its_children_end_with_it, a_hung_one_ends_on_an_interrupt,
          dead_controllers_fail_the_command_though_another_finishes,
          the_example_crane_controller_loads_the_ship_cleanly, the_example_racer_finishes_girders,
          a_controller_that_is_slow_to_start_gives_the_same_run_online_as_offline,
          a_faulty_controller_gets_a_clear_error,
          a_script_for_the_other_game_is_refused_with_its_line)
