#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

START_TEST(plain_text_is_utf8_without_controls_or_invisibles)
{
    ck_assert(text_is_plain("Zoë 起重機 🏗"));
    const char *const unsafe[] = {
        "a\nb",         "\x1b[2J",      "\x7f", "\xc2\x9b", "\xe2\x80\x8b",
        "\xef\xbb\xbf", "\xed\xa0\x80", "\xff", "\xc0\xaf", "\xe8\xb5",
    };
    for (size_t i = 0; i < COUNT_OF(unsafe); i++)
        ck_assert_msg(!text_is_plain(unsafe[i]), "case %zu passed as plain", i);
}
END_TEST

START_TEST(formatting_replaces_what_is_not_plain)
{
    char out[32];
    text_format(out, sizeof out, "<%s>", "a\x1b\n\xffé");
    ck_assert_str_eq(out, "<a\?\?\?é>");
}
END_TEST

START_TEST(text_is_never_cut_inside_a_character)
{
    const char *const expected[] = {"", "a", "a", "a", "a起", "a起", "a起", "a起重"};
    for (size_t size = 1; size <= COUNT_OF(expected); size++) {
        char out[COUNT_OF(expected)];
        text_copy(out, size, "a起重");
        ck_assert_str_eq(out, expected[size - 1]);
    }
}
END_TEST

START_TEST(a_list_has_separators_between_items_and_stops_when_full)
{
    char list[10] = "";
    text_append(list, sizeof list, ", ", "one");
    text_append(list, sizeof list, ", ", "two");
    ck_assert_str_eq(list, "one, two");
    text_append(list, sizeof list, ", ", "three");
    text_append(list, sizeof list, ", ", "four");
    ck_assert_str_eq(list, "one, two,");
}
END_TEST

START_TEST(a_name_is_1_to_32_plain_bytes_without_outer_spaces)
{
    Error error;
    ck_assert(name_check("Zoë B", &error));
    ck_assert(name_check("12345678901234567890123456789012", &error));
    const char *const cases[][2] = {
        {"", "1 to 32"},     {"123456789012345678901234567890123", "has 33"},
        {" a", "space"},     {"a ", "space"},
        {"a\tb", "control"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!name_check(cases[i][0], &error));
        ASSERT_MENTIONS(error.text, cases[i][1]);
    }
}
END_TEST

START_TEST(lookalike_names_fold_alike_and_others_do_not)
{
    const char *const cases[][2] = {
        {"Ada", "ada"},        {"Ada\u200d", "ada"},
        {"Ada\u00a0", "ada"},  {"\uff21da", "ada"},
        {"A\ufe0fda", "ada"},  {"\u2800Ada\u1680", "ada"},
        {"Zoe\u0308", "zoë"},  {"Zoe\u200d\u0308", "zoë"},
        {"Straße", "strasse"}, {"A \u3000 B", "a b"},
        {"AB", "ab"},          {"\u3164", ""},
        {"\uffa0\u00a0", ""},  {"起重機", "起重機"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const FoldedName folded = name_fold(cases[i][0]);
        ck_assert_str_eq(folded.text, cases[i][1]);
    }
    /* U+FDFA grows the most: into 15 Arabic letters and 3 spaces. */
    const FoldedName longest =
        name_fold("\ufdfa\ufdfa\ufdfa\ufdfa\ufdfa\ufdfa\ufdfa\ufdfa\ufdfa\ufdfaAB");
    ck_assert_uint_eq(strlen(longest.text), 10 * 33 + 2);
}
END_TEST

START_TEST(times_read_as_minutes_seconds_and_milliseconds)
{
    char out[TIME_TEXT_SIZE];
    ck_assert_str_eq(text_time(out, 7), "0:00.007");
    ck_assert_str_eq(text_time(out, 62345), "1:02.345");
    ck_assert_str_eq(text_time(out, UINT32_MAX), "71582:47.295");
}
END_TEST

START_TEST(a_number_is_finite_and_fills_its_text)
{
    double number = 0;
    ck_assert(text_to_number("-2.5e1", &number));
    ck_assert_double_eq(number, -25);
    const char *const wrong[] = {"", "1,5", "3m", "nan", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!text_to_number(wrong[i], &number), "took \"%s\"", wrong[i]);
}
END_TEST

START_TEST(an_error_gains_context_from_the_inside_out)
{
    Error error;
    ck_assert(!error_set(&error, "no %s", "finish"));
    ck_assert(!error_within(&error, "%s", "pier\n.tmj"));
    ck_assert_str_eq(error.text, "pier?.tmj: no finish");
}
END_TEST

RUN_TESTS("text", plain_text_is_utf8_without_controls_or_invisibles,
          formatting_replaces_what_is_not_plain, text_is_never_cut_inside_a_character,
          a_list_has_separators_between_items_and_stops_when_full,
          a_name_is_1_to_32_plain_bytes_without_outer_spaces,
          lookalike_names_fold_alike_and_others_do_not,
          times_read_as_minutes_seconds_and_milliseconds, a_number_is_finite_and_fills_its_text,
          an_error_gains_context_from_the_inside_out)
