#include "tests/support/hosting.h"

#include <check.h>
#include <signal.h>
#include <stdio.h>

Host host_start(const char *const *arguments)
{
    const char *argv[32] = {"hawser-server", "--bind", "127.0.0.1", "--port", "0"};
    for (size_t i = 0; arguments[i]; i++)
        argv[5 + i] = arguments[i];
    Host host = {.process = process_start(argv)};
    ck_assert_int_eq(sscanf(process_read_line(host.process, 60), "listening on %31s", host.address),
                     1);
    return host;
}

void host_stop(Host *host)
{
    process_signal(host->process, SIGTERM);
    Outcome outcome = process_wait(host->process, 60);
    ck_assert_msg(outcome.status == 0, "%.2000s", outcome.err);
    outcome_destroy(&outcome);
}

Outcome solve_to(const char *course, const char *path)
{
    Outcome solved = process_run(ARGV("hawser-cli", "solve", course));
    ck_assert_msg(solved.status == 0, "%.2000s", solved.err);
    scratch_write(path, solved.out);
    outcome_destroy(&solved);
    return process_run(ARGV("hawser-cli", "sim", course, "--inputs", path));
}

void assert_run_matches(const Outcome *bot, size_t index, const Outcome *sim)
{
    const json_t *run = json_array_get(json_object_get(bot->json, "runs"), index);
    ck_assert_msg(run, "no such run in %.1000s %.1000s", bot->out, bot->err);
    ck_assert_str_eq(json_string_value(json_object_get(run, "hash")), outcome_text(sim, "hash"));
    ck_assert_double_eq(json_number_value(json_object_get(run, "time_ms")),
                        outcome_number(sim, "time_ms"));
}
