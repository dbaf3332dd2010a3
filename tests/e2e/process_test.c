#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <signal.h>

START_TEST(a_running_program_can_be_read_and_signalled)
{
    Process *process =
        process_start(ARGV("sh", "-c", "printf 'one\\ntwo\\nrest'; echo ready >&2; exec sleep 99"));
    ck_assert_str_eq(process_read_line(process, 30), "one");
    ck_assert_str_eq(process_read_line(process, 30), "two");
    process_await_log(process, "ready", 30);
    ck_assert(!process_take_log(process, "ready"));
    process_signal(process, SIGKILL);
    Outcome outcome = process_wait(process, 30);
    ck_assert_int_eq(outcome.status, 128 + SIGKILL);
    ck_assert_str_eq(outcome.out, "rest");
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(a_program_finds_its_home_in_the_scratch_directory)
{
    scratch_write("mark", "{\"here\": 1}");
    Outcome outcome = process_run(ARGV("sh", "-c", "cat \"$HOME/mark\""));
    ck_assert_double_eq(outcome_number(&outcome, "here"), 1);
    outcome_destroy(&outcome);
}
END_TEST

RUN_TESTS("process", a_running_program_can_be_read_and_signalled,
          a_program_finds_its_home_in_the_scratch_directory)
