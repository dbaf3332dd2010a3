/* This program's link() stands in for the C library's, and fails as it does on FAT. */
#include "shared/platform/file_system.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int links_refused;

int link(const char *from, const char *to)
{
    (void)from;
    (void)to;
    links_refused++;
    errno = EPERM;
    return -1;
}

static void assert_holds(const char *path, const char *text)
{
    char *found = scratch_read(path);
    ck_assert_str_eq(found, text);
    free(found);
}

START_TEST(a_key_is_made_once_without_hard_links)
{
    Error error;
    const unsigned flags = WRITE_DURABLY | WRITE_PRIVATELY | WRITE_IF_NEW;
    ck_assert_msg(fs_write("data/key", "one", 3, flags, &error), "%s", error.text);
    ck_assert_int_eq(links_refused, 1);
    ck_assert(fs_write("data/key", "two", 3, flags, &error));
    assert_holds("data/key", "one");
}
END_TEST

START_TEST(a_chain_of_symbolic_links_stays_even_before_its_file_exists)
{
    Error error;
    ck_assert(fs_make_folder("config", &error) && fs_make_folder("dotfiles", &error));
    ck_assert_int_eq(symlink("../dotfiles/current", "config/settings"), 0);
    ck_assert_int_eq(symlink("real", "dotfiles/current"), 0);
    ck_assert(fs_write("config/settings", "one", 3, 0, &error));
    ck_assert(fs_write("config/settings", "two", 3, 0, &error));
    assert_holds("dotfiles/real", "two");
    struct stat facts;
    ck_assert(lstat("config/settings", &facts) == 0 && S_ISLNK(facts.st_mode));

    ck_assert_int_eq(symlink("loop", "loop"), 0);
    ck_assert(!fs_write("loop", "", 0, 0, &error));
    ASSERT_MENTIONS(error.text, "too many symbolic links");
}
END_TEST

RUN_TESTS("file_links", a_key_is_made_once_without_hard_links,
          a_chain_of_symbolic_links_stays_even_before_its_file_exists)
