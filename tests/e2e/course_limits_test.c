#include "tests/support/heavy_map.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define ALLOW "--allow-heavy-courses"

static const char cli[] = HAWSER_BIN_DIR "/hawser-cli";

static void assert_succeeds(const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "%.2000s", outcome.err);
    outcome_destroy(&outcome);
}

START_TEST(a_heavy_course_or_its_replay_opens_only_with_the_flag)
{
    const char *map = heavy_map_of_anchors("heavy.tmj", 1000);
    assert_fails(ARGV("hawser-cli", "course", "check", map), 1, ALLOW);
    assert_fails(ARGV("hawser-server", "--course", map, "--check-config"), 1, ALLOW);
    assert_succeeds(ARGV("hawser-server", "--course", map, "--check-config", ALLOW));
    assert_succeeds(ARGV("hawser-cli", "sim", map, "--ticks", "2", "--record", "r.hawser", ALLOW));
    assert_fails(ARGV("hawser-cli", "verify", "r.hawser"), 1, ALLOW);
    assert_succeeds(ARGV("hawser-cli", "verify", "r.hawser", ALLOW));
    assert_succeeds(ARGV("hawser-cli", "trace", "r.hawser", ALLOW));

    Host host = host_start(ARGV("--course", map, ALLOW));
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--runs", "1"));
    ASSERT_MENTIONS(bot.err, "too heavy");
    outcome_destroy(&bot);
    host_stop(&host);
}
END_TEST

START_TEST(solve_gives_up_when_its_time_runs_out)
{
    assert_fails(
        ARGV("hawser-cli", "solve", heavy_map_of_diagonals("lines.tmj", 2000), "--time-limit", "0"),
        1, "time ran out");
}
END_TEST

START_TEST(a_course_that_is_no_map_is_named_for_what_it_is)
{
    ck_assert_int_eq(mkfifo("pipe.tmj", 0600), 0);
    assert_fails(ARGV("hawser-cli", "course", "check", "pipe.tmj"), 1, "pipe that nothing writes");
    assert_fails(ARGV("hawser-cli", "course", "check", "/dev/zero"), 1, "larger than the limit");
    assert_fails(ARGV("hawser-cli", "sim", HAWSER_SOURCE_DIR "/tests/fixtures/race-1.hawser"), 1,
                 "it is a replay");
}
END_TEST

START_TEST(a_course_can_come_down_a_slow_pipe)
{
    assert_succeeds(ARGV("sh", "-c", "(sleep 1.2; cat \"$1\") | \"$0\" course check /dev/stdin",
                         cli, map_file("dash.tmj", MAP_DASH)));
}
END_TEST

START_TEST(a_reload_refuses_a_pipe_whose_writer_is_silent)
{
    Host host = host_start(ARGV("--course", map_file("dash.tmj", MAP_DASH)));
    ck_assert_int_eq(unlink("dash.tmj"), 0);
    ck_assert_int_eq(mkfifo("dash.tmj", 0600), 0);
    const int writer = open("dash.tmj", O_RDWR | O_CLOEXEC);
    ck_assert_int_ge(writer, 0);
    process_signal(host.process, SIGHUP);
    process_await_log(host.process, "the old settings stay: dash.tmj: it is a pipe", 60);
    host_stop(&host);
    close(writer);
}
END_TEST

static const char *write_objects(const char *path, int count)
{
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs("{\"tilewidth\":1,\"layers\":[{}", file);
    for (int i = 0; i < count; i++)
        fputs(",{\"a\":1,\"b\":1,\"c\":1,\"d\":1}", file);
    fputs("]}", file);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

START_TEST(a_map_that_would_take_too_much_memory_is_refused_unparsed)
{
    assert_fails(ARGV("hawser-cli", "course", "check", write_objects("big.tmj", 900000)), 1,
                 "limit of 400 MiB of memory");
}
END_TEST

START_TEST(running_out_of_memory_is_reported_as_that)
{
#ifndef __SANITIZE_ADDRESS__ /* which cannot start under such a cap */
    assert_fails(ARGV("sh", "-c", "ulimit -d 65536; exec \"$0\" course check \"$1\"", cli,
                      write_objects("big.tmj", 200000)),
                 1, "not enough memory");
#endif
}
END_TEST

START_TEST(two_courses_with_one_name_fail_the_check)
{
    mkdir("other", 0700);
    map_file("other/pier.tmj", MAP_OF("", MAP_LAYER(MAP_START "," MAP_FINISH)));
    assert_fails(ARGV("hawser-server", "--course", map_file("pier.tmj", MAP_DASH), "--course",
                      "other/pier.tmj", "--check-config"),
                 1, "both called \"pier\"");
}
END_TEST

START_TEST(the_printed_configuration_loads_from_anywhere_and_prints_the_same)
{
    Outcome first =
        process_run(ARGV("hawser-server", "--course", map_file("dash.tmj", MAP_DASH), "--course",
                         "girders", "--data", "here", "--name", "Pier # 2", "--check-config"));
    mkdir("etc", 0700);
    Outcome second = process_run(
        ARGV("hawser-server", "--config", scratch_write("etc/s.ini", first.out), "--check-config"));
    ck_assert_msg(second.status == 0, "%.2000s", second.err);
    ck_assert_str_eq(second.out, first.out);
    outcome_destroy(&first);
    outcome_destroy(&second);
}
END_TEST

RUN_TESTS("course limits", a_heavy_course_or_its_replay_opens_only_with_the_flag,
          solve_gives_up_when_its_time_runs_out, a_course_that_is_no_map_is_named_for_what_it_is,
          a_course_can_come_down_a_slow_pipe, a_reload_refuses_a_pipe_whose_writer_is_silent,
          a_map_that_would_take_too_much_memory_is_refused_unparsed,
          running_out_of_memory_is_reported_as_that, two_courses_with_one_name_fail_the_check,
          the_printed_configuration_loads_from_anywhere_and_prints_the_same)
