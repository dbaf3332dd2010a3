#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <unistd.h>

static Process *start_racer(const Host *host, const char *room, const char *bad_link)
{
    return process_start(ARGV("hawser-cli", "bot", host->address, "--room", room, "--inputs",
                              "route.jsonl", "--runs", "1", "--bad-link", bad_link));
}

static void assert_finishes_as(Process *bot, const Outcome *sim)
{
    Outcome outcome = process_wait(bot, 120);
    assert_run_matches(&outcome, 0, sim);
    ck_assert_double_eq(outcome_number(&outcome, "corrections"), 0);
    ck_assert_double_eq(outcome_number(&outcome, "disconnects"), 0);
    outcome_destroy(&outcome);
}

START_TEST(a_bot_and_its_spectator_get_the_offline_result)
{
    Outcome sim = solve_to("girders", "route.jsonl");
    Host host = host_start(ARGV("--course", "girders"));
    Process *spectator = process_start(
        ARGV("hawser-cli", "bot", host.address, "--room", "practice", "--spectate", "--runs", "1"));
    process_await_log(host.process, "watch room=practice", 60);
    Process *racers[] = {start_racer(&host, "practice", ""),
                         start_racer(&host, "practice", "rtt=200,loss=10"),
                         start_racer(&host, "race", "rtt=200,loss=10")};
    for (int i = 0; i < 3; i++)
        assert_finishes_as(racers[i], &sim);
    assert_finishes_as(spectator, &sim);
    host_stop(&host);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(stopping_the_server_for_a_while_changes_no_result)
{
    Outcome sim = solve_to("girders", "route.jsonl");
    Host host = host_start(ARGV("--course", "girders"));
    Process *racer = start_racer(&host, "practice", "");
    process_await_log(host.process, "join room=practice", 60);
    sleep(1);
    process_signal(host.process, SIGSTOP);
    sleep(3);
    process_signal(host.process, SIGCONT);
    process_await_log(host.process, "ticks dropped", 60);
    assert_finishes_as(racer, &sim);
    host_stop(&host);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(a_client_with_an_empty_cache_finishes_a_custom_course)
{
    const char *map =
        map_file("pier.tmj",
                 MAP_WITH("{'name':'run_speed','value':30}",
                          MAP_LAYER("{'class':'solid','x':-100,'y':0,'width':2000,'height':10}")));
    Outcome sim = solve_to(map, "route.jsonl");
    Host host = host_start(ARGV("--course", map));
    ck_assert_int_eq(unlink(map), 0);
    assert_finishes_as(start_racer(&host, "practice", ""), &sim);
    host_stop(&host);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(failures_name_their_cause)
{
    Host host = host_start(ARGV("--max-clients", "1"));
    assert_fails(ARGV("hawser-server", "--bind", host.address), 1,
                 "already in use: choose another with --port");
    assert_fails(ARGV("hawser-cli", "bot", "bad..name"), 1, "cannot resolve");
    assert_fails(ARGV("hawser-cli", "bot", "127.0.0.1:99999"), 1, "port");

    Process *first = process_start(ARGV("hawser-cli", "watch", host.address));
    process_await_log(host.process, "watch room=race", 60);
    assert_fails(ARGV("hawser-cli", "bot", host.address), 1, "full");

    process_signal(host.process, SIGINT);
    Outcome stopped = process_wait(host.process, 60);
    Outcome told = process_wait(first, 60);
    ck_assert_int_eq(stopped.status, 0);
    ASSERT_MENTIONS(told.err, "shutting down");
    outcome_destroy(&stopped);
    outcome_destroy(&told);
}
END_TEST

RUN_TESTS("race", a_bot_and_its_spectator_get_the_offline_result,
          stopping_the_server_for_a_while_changes_no_result,
          a_client_with_an_empty_cache_finishes_a_custom_course, failures_name_their_cause)
