#include "shared/base/memory.h"
#include "shared/platform/file_system.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char program[] = HAWSER_BIN_DIR "/hawser-cli";
static const char replay[] = HAWSER_SOURCE_DIR "/tests/fixtures/race-1.hawser";

/* Each writes the file "out/file". */
static const char *const *const writers[] = {
    ARGV("hawser-cli", "sim", "girders", "--ticks", "60", "--record", "out/file"),
    ARGV("hawser-cli", "sim", "girders", "--ticks", "60", "--trace", "out/file"),
    ARGV("hawser-cli", "course", "check", "girders", "--svg", "out/file"),
    ARGV("hawser-cli", "report", replay, "--output", "out/file"),
    ARGV("hawser-cli", "trace", replay, "--output", "out/file"),
};

static void count(void *context, const FileEntry *entry)
{
    (void)entry;
    ++*(int *)context;
}

static int files_in(const char *folder)
{
    int files = 0;
    fs_list(folder, "", count, &files);
    return files;
}

/* The limit leaves room for a message on stderr, but not for any output. */
static void fail_for_lack_of_room(const char *const *argv)
{
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    /* Check writes to a file in each assertion, so none is made under the limit. */
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
        if (freopen("errors", "w", stderr))
            execv(program, (char *const *)argv);
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE);
    char *errors = scratch_read("errors");
    ASSERT_MENTIONS(errors, "out/file: cannot write");
    ASSERT_MENTIONS(errors, "too large");
    free(errors);
}

static void succeed(const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "%.1000s", outcome.err);
    outcome_destroy(&outcome);
}

START_TEST(a_failed_write_leaves_no_stub_and_keeps_the_earlier_file)
{
    ck_assert_int_eq(mkdir("out", 0700), 0);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        fail_for_lack_of_room(writers[i]);
        ck_assert_int_eq(files_in("out"), 0);
        scratch_write("out/file", "earlier");
        fail_for_lack_of_room(writers[i]);
        char *kept = scratch_read("out/file");
        ck_assert_str_eq(kept, "earlier");
        free(kept);
        ck_assert_int_eq(files_in("out"), 1);
        ck_assert(fs_remove("out/file"));
    }
}
END_TEST

START_TEST(a_link_stays_and_its_file_keeps_its_permissions)
{
    ck_assert(mkdir("out", 0700) == 0 && symlink("../real", "out/file") == 0);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        ck_assert_int_eq(chmod(scratch_write("real", "earlier"), 0640), 0);
        succeed(writers[i]);
        struct stat facts;
        ck_assert(lstat("out/file", &facts) == 0 && S_ISLNK(facts.st_mode));
        ck_assert(stat("real", &facts) == 0 && facts.st_size > 100);
        ck_assert_uint_eq(facts.st_mode & 0777, 0640);
    }
}
END_TEST

START_TEST(standard_output_and_a_fifo_get_the_same_text_as_a_file)
{
    succeed(ARGV("hawser-cli", "trace", replay, "--output", "file"));
    char *expected = scratch_read("file");
    Outcome redirected =
        process_run(ARGV("hawser-cli", "trace", replay, "--output", "/dev/stdout"));
    ck_assert(strcmp(redirected.out, expected) == 0);
    Outcome piped = process_run(
        ARGV("sh", "-c", "\"$0\" trace \"$1\" --output /dev/stdout | cat", program, replay));
    ck_assert(strcmp(piped.out, expected) == 0);

    ck_assert_int_eq(mkfifo("fifo", 0600), 0);
    Process *reader = process_start(ARGV("cat", "fifo"));
    succeed(ARGV("hawser-cli", "trace", replay, "--output", "fifo"));
    Outcome read = process_wait(reader, 60);
    ck_assert(strcmp(read.out, expected) == 0);
    outcome_destroy(&read);
    outcome_destroy(&piped);
    outcome_destroy(&redirected);
    free(expected);
}
END_TEST

RUN_TESTS("output", a_failed_write_leaves_no_stub_and_keeps_the_earlier_file,
          a_link_stays_and_its_file_keeps_its_permissions,
          standard_output_and_a_fifo_get_the_same_text_as_a_file)
