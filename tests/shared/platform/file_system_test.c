#include "shared/platform/file_system.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <sys/stat.h>

static void assert_holds(const char *path, const char *text, unsigned mode)
{
    Bytes bytes;
    Error error;
    ck_assert(fs_read(path, 100, &bytes, &error));
    ck_assert_str_eq((char *)bytes.data, text);
    free(bytes.data);
    struct stat facts;
    ck_assert_int_eq(stat(path, &facts), 0);
    ck_assert_uint_eq(facts.st_mode & 0777, mode);
}

static void count(void *context, const FileEntry *entry)
{
    (void)entry;
    ++*(int *)context;
}

START_TEST(writing_makes_folders_replaces_or_keeps_and_leaves_no_draft)
{
    Error error;
    ck_assert(
        fs_write("a/b/key", "one", 3, WRITE_PRIVATELY | WRITE_IF_NEW | WRITE_DURABLY, &error));
    ck_assert(fs_write("a/b/key", "two", 3, WRITE_IF_NEW, &error));
    assert_holds("a/b/key", "one", 0600);
    ck_assert(fs_write("a/b/key", "three", 5, 0, &error));
    assert_holds("a/b/key", "three", 0644);
    int files = 0;
    fs_list("a/b", "", count, &files);
    fs_list("nowhere", "", count, &files);
    ck_assert_int_eq(files, 1);
}
END_TEST

START_TEST(failures_name_the_path_and_the_cause)
{
    Bytes bytes;
    Error error;
    ck_assert(!fs_read(scratch_write("big", "12345"), 4, &bytes, &error));
    ASSERT_MENTIONS(error.text, "big: it is larger than the limit");
    ck_assert(!fs_read(".", 4, &bytes, &error));
    ASSERT_MENTIONS(error.text, "not a file");
    ck_assert(!fs_write("big/file", "", 0, 0, &error));
    ASSERT_MENTIONS(error.text, "big/file: cannot write it: not a directory");
}
END_TEST

START_TEST(user_folders_follow_xdg)
{
    char path[PATH_SIZE];
    Error error;
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    setenv("XDG_CACHE_HOME", "relative", 1);
    ck_assert(fs_user_path(path, FOLDER_DATA, "key", &error));
    ck_assert_str_eq(path, "/data/hawser/key");
    ck_assert(fs_user_path(path, FOLDER_CACHE, "x", &error));
    ck_assert_str_eq(path, "/home/ada/.cache/hawser/x");
}
END_TEST

START_TEST(a_failure_has_the_code_of_its_cause_even_with_context_added)
{
    Error error;
    Bytes bytes;
    ck_assert(!fs_read("absent", 10, &bytes, &error));
    error_within(&error, "the key");
    ck_assert_int_eq(error.code, ERROR_NOT_FOUND);
    ck_assert(fs_write("five", "12345", 5, 0, &error) && !fs_read("five", 4, &bytes, &error));
    ck_assert_int_eq(error.code, ERROR_TOO_LARGE);
    ck_assert(!fs_read(".", 10, &bytes, &error));
    ck_assert_int_eq(error.code, ERROR_INVALID);
    ck_assert(!fs_write("five/below", "", 0, 0, &error));
    ck_assert_int_eq(error.code, ERROR_IO);
}
END_TEST

RUN_TESTS("file_system", a_failure_has_the_code_of_its_cause_even_with_context_added,
          writing_makes_folders_replaces_or_keeps_and_leaves_no_draft,
          failures_name_the_path_and_the_cause, user_folders_follow_xdg)
