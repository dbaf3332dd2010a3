#include "shared/base/memory.h"
#include "shared/platform/ini_file.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdio.h>

enum { TEXT_SIZE = 4096 };

/* Appends "SECTION.KEY=VALUE|". */
static bool list_entry(void *context, const IniEntry *entry, Error *error)
{
    (void)error;
    char *list = context;
    const size_t used = strlen(list);
    if (entry->key)
        snprintf(list + used, TEXT_SIZE - used, "%s.%s=%s|", entry->section, entry->key,
                 entry->value);
    return true;
}

static void assert_reads(IniDialect dialect, const char *text, const char *expected)
{
    char list[TEXT_SIZE] = "";
    Error error;
    ck_assert_msg(ini_file_read(scratch_write("a.ini", text), dialect, list_entry, list, &error),
                  "%s", error.text);
    ck_assert_str_eq(list, expected);
}

START_TEST(each_dialect_keeps_its_released_meaning)
{
    /* A line, as the server reads it, and as the settings do. */
    static const char *const cases[][3] = {
        {"a = Pier #2", ".a=Pier #2|", ".a=Pier|"},
        {"a = Pier # 2", ".a=Pier|", ".a=Pier|"},
        {"a = # 2", ".a=|", ".a=# 2|"},
        {"a = 'Pier'", ".a=Pier|", ".a='Pier'|"},
        {"a = \"\"Pier\"\"", ".a=\"\"Pier\"\"|", ".a=\"Pier\"|"},
        {"a = x\u00a0y\u00a0", ".a=x y|", ".a=x\u00a0y|"},
        {"a: \"x ; y\" ; z", ".a=x ; y|", ".a=x ; y|"},
        {"a=b=c:d;e", ".a=b=c:d;e|", ".a=b=c:d;e|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_reads(INI_SERVER, cases[i][0], cases[i][1]);
        assert_reads(INI_SETTINGS, cases[i][0], cases[i][2]);
    }
}
END_TEST

START_TEST(long_values_and_comments_are_whole_however_the_file_was_saved)
{
    char text[TEXT_SIZE];
    char expected[TEXT_SIZE];
    snprintf(text, sizeof text,
             "\ufeff# %0900d\r\n\u00a0[ s ] ; x\r\ta\u00a0= %0900d ; %0900d\n  b = 2", 0, 1, 0);
    snprintf(expected, sizeof expected, "s.a=%0900d|s.b=2|", 1);
    assert_reads(INI_SERVER, text, expected);
    assert_reads(INI_SETTINGS, text, expected);
}
END_TEST

START_TEST(the_first_bad_line_is_named_and_only_settings_read_on)
{
    const char *path = scratch_write("a.ini", "a = 1\noops\n[s\nb = 2\n");
    char server[TEXT_SIZE] = "";
    char settings[TEXT_SIZE] = "";
    Error error;
    ck_assert(!ini_file_read(path, INI_SERVER, list_entry, server, &error));
    ASSERT_MENTIONS(error.text, "a.ini:2: expected KEY = VALUE");
    ck_assert_str_eq(server, ".a=1|");
    ck_assert(!ini_file_read(path, INI_SETTINGS, list_entry, settings, &error));
    ASSERT_MENTIONS(error.text, "a.ini: line 2: expected KEY = VALUE");
    ck_assert_str_eq(settings, ".a=1|.b=2|");
}
END_TEST

RUN_TESTS("ini_file", each_dialect_keeps_its_released_meaning,
          long_values_and_comments_are_whole_however_the_file_was_saved,
          the_first_bad_line_is_named_and_only_settings_read_on)
