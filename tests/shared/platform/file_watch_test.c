#include "shared/platform/file_watch.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdio.h>

/* Polls ten times a second for three seconds. */
static int saves_after(FileWatch *watch, double start)
{
    int saves = 0;
    for (int i = 0; i < 30; i++)
        saves += file_watch_poll(watch, start + i * 0.1);
    return saves;
}

START_TEST(a_save_in_several_writes_counts_once_it_is_whole)
{
    FileWatch watch = file_watch_start(scratch_write("pier.tmj", "old"));
    ck_assert_int_eq(saves_after(&watch, 0), 0);
    const char *const parts[] = {"", "n", "ne", "new", "newe", "newer"};
    for (int i = 0; i < 6; i++) {
        scratch_write("pier.tmj", parts[i]);
        ck_assert(!file_watch_poll(&watch, 10 + i * 0.1));
    }
    ck_assert_int_eq(saves_after(&watch, 10.6), 1);
}
END_TEST

START_TEST(a_save_by_renaming_counts_once)
{
    FileWatch watch = file_watch_start(scratch_write("pier.tmj", "old"));
    ck_assert_int_eq(rename("pier.tmj", "pier.tmj~"), 0);
    ck_assert(!file_watch_poll(&watch, 0));
    ck_assert_int_eq(rename(scratch_write("draft", "new"), "pier.tmj"), 0);
    ck_assert_int_eq(saves_after(&watch, 0.1), 1);
}
END_TEST

START_TEST(a_deleted_file_is_watched_until_it_returns)
{
    FileWatch watch = file_watch_start(scratch_write("pier.tmj", "old"));
    ck_assert_int_eq(remove("pier.tmj"), 0);
    ck_assert_int_eq(saves_after(&watch, 0), 1);
    scratch_write("pier.tmj", "new");
    ck_assert_int_eq(saves_after(&watch, 10), 1);
}
END_TEST

RUN_TESTS("file watch", a_save_in_several_writes_counts_once_it_is_whole,
          a_save_by_renaming_counts_once, a_deleted_file_is_watched_until_it_returns)
