/* Bad usage ends the program, so tests/e2e/cli_test.c covers that. */
#include "shared/base/memory.h"
#include "shared/base/options.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

START_TEST(options_and_operands_mix_in_any_order)
{
    bool loud = false;
    const char *name = NULL;
    uint32_t count = 0;
    double share = 0.25;
    StringList tags = {0};
    const Option options[] = {
        {"loud", NULL, "", .flag = &loud},
        {"name", "N", "", .text = &name},
        {"count", "N", "", .whole = &count, .max = 9},
        {"share", "X", "", .real = &share, .max = 1},
        {"tag", "T", "", .list = &tags},
        {0},
    };
    char *argv[] = {"test", "--tag",  "a",     "first", "--count=7", "--loud", "--tag",
                    "b",    "--name", "-dash", "--",    "--share",   NULL};
    const Usage usage = {"test", "A B", "", 2, 2, options};
    const StringList operands = options_parse(&usage, COUNT_OF(argv) - 1, argv);

    ck_assert_int_eq(operands.count, 2);
    ck_assert_str_eq(operands.items[0], "first");
    ck_assert_str_eq(operands.items[1], "--share");
    ck_assert(loud);
    ck_assert_str_eq(name, "-dash");
    ck_assert_uint_eq(count, 7);
    ck_assert_double_eq(share, 0.25);
    ck_assert_int_eq(tags.count, 2);
    ck_assert_str_eq(tags.items[1], "b");
}
END_TEST

START_TEST(a_refused_number_names_the_range_and_changes_nothing)
{
    uint32_t port = 0;
    const Option option = {"port", "N", "", .whole = &port, .min = 1, .max = 65535};
    Error error;
    ck_assert(option_assign(&option, "65535", &error));
    const char *const wrong[] = {"0", "65536", "-1", "1.5", "80x", ""};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert(!option_assign(&option, wrong[i], &error));
        ASSERT_MENTIONS(error.text, "whole number from 1 to 65535");
        ck_assert_uint_eq(port, 65535);
    }
}
END_TEST

START_TEST(a_full_list_refuses_more)
{
    StringList words = {0};
    const Option option = {"tag", "T", "", .list = &words};
    Error error;
    for (int i = 0; i < STRING_LIST_MAX; i++)
        ck_assert(option_assign(&option, "a", &error));
    ck_assert(!option_assign(&option, "a", &error));
    ck_assert_int_eq(words.count, STRING_LIST_MAX);
}
END_TEST

RUN_TESTS("options", options_and_operands_mix_in_any_order,
          a_refused_number_names_the_range_and_changes_nothing, a_full_list_refuses_more)
