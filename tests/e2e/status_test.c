#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

static Outcome run_bot(const Host *host, const char *password_file)
{
    return process_run(ARGV("hawser-cli", "bot", host->address, "--room", "practice", "--runs", "1",
                            "--inputs", "dash.jsonl", "--password-file", password_file));
}

START_TEST(a_private_server_says_so_and_takes_its_password_from_any_editor)
{
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    Host host = host_start(ARGV("--course", map_file("dash.tmj", MAP_DASH), "--max-clients", "5",
                                "--password-file", scratch_write("unix.txt", "pöllerschlag 7\n")));
    Outcome status = process_run(ARGV("hawser-cli", "status", host.address, "--seconds", "60"));
    ck_assert(json_is_true(json_object_get(status.json, "password")));
    ck_assert_double_eq(outcome_number(&status, "max_clients"), 5);
    ASSERT_MENTIONS(status.out, "\"name\": \"practice\", \"course\": \"dash\", \"players\": 0");

    Outcome wrong = run_bot(&host, scratch_write("wrong.txt", "pollerschlag 7"));
    ck_assert_int_eq(wrong.status, 1);
    ASSERT_MENTIONS(wrong.err, "password is wrong");
    Outcome two = run_bot(&host, scratch_write("two.txt", "one\ntwo\n"));
    ASSERT_MENTIONS(two.err, "two.txt: the password must be one line");
    assert_fails(ARGV("hawser-cli", "watch", host.address, "--password-file",
                      scratch_write("mac.txt", "po\u0308llerschlag 7")),
                 1, "apart from its letter");
    Outcome right = run_bot(&host, scratch_write("notepad.txt", "\ufeffpöllerschlag 7 \r\n\r\n"));
    ck_assert_double_eq(outcome_number(&right, "connected"), 1);
    host_stop(&host);

    Outcome gone = process_run(ARGV("hawser-cli", "status", host.address, "--seconds", "0.1"));
    ck_assert_int_eq(gone.status, 1);
    ASSERT_MENTIONS(gone.err, "no answer");
    Outcome *all[] = {&status, &wrong, &two, &right, &gone};
    for (int i = 0; i < 5; i++)
        outcome_destroy(all[i]);
}
END_TEST

START_TEST(a_broadcast_finds_the_server_on_another_machine)
{
    Outcome found = process_run(ARGV(HAWSER_SOURCE_DIR "/tests/e2e/lan.sh", HAWSER_BIN_DIR));
    ck_assert_msg(json_array_size(found.json) == 1, "%.1000s %.1000s", found.out, found.err);
    ASSERT_MENTIONS(found.out, "\"address\": \"10.77.0.2:7390\"");
    outcome_destroy(&found);
}
END_TEST

RUN_TESTS("status", a_private_server_says_so_and_takes_its_password_from_any_editor,
          a_broadcast_finds_the_server_on_another_machine)
