#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define KEY "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"

/* Returns whether it printed the key above. */
static bool run_key(const char *verb, const char *path)
{
    Outcome outcome = process_run(ARGV("hawser-cli", "key", verb, path));
    ck_assert_msg(outcome.status == 0, "%s", outcome.err);
    const bool printed = strcmp(outcome.out, KEY "\n") == 0;
    outcome_destroy(&outcome);
    return printed;
}

START_TEST(a_key_goes_out_to_a_file_and_comes_back)
{
    run_key("import", scratch_write("saved.key", KEY "\r\n"));
    ck_assert(run_key("export", "-"));
    run_key("export", "out.key");
    run_key("import",
            scratch_write("other.key",
                          "ff"
                          "112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"));
    ck_assert(!run_key("export", "-"));
    assert_fails(ARGV("hawser-cli", "key", "export", "out.key"), EXIT_FAILURE, "already");
    run_key("import", "out.key");
    assert_fails(ARGV("hawser-cli", "key", "import", scratch_write("notes.txt", "hello")),
                 EXIT_FAILURE, "notes.txt: it is not a key");
    ck_assert(run_key("export", "-"));
}
END_TEST

RUN_TESTS("key", a_key_goes_out_to_a_file_and_comes_back)
