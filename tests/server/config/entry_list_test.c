#include "server/config/entry_list.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

/* The names with "|" between them, or else the error. */
static Error read_names(const char *list)
{
    ServerSettings settings = server_settings_default();
    TournamentSettings room = {.entry_list_file = scratch_write("list.csv", list)};
    Error said = {0};
    if (entry_list_load(&settings, &room, &said))
        for (size_t i = 0; i < room.entrant_count; i++)
            text_append(said.text, sizeof said.text, "|", room.entrants[i].name);
    server_settings_clear(&settings);
    return said;
}

START_TEST(a_column_of_names_is_read_as_a_spreadsheet_saves_it)
{
    const char *const cases[][2] = {
        {"Name\r\nred\r\nblue\r\n", "red|blue"},
        {"sep=;\n\"PLAYER\";\n\"red\";\n;\n", "red"},
        {"\"red, dark\"\n\"the \"\"blue\"\"\"\n\"half\n", "red, dark|the \"blue\"|\"half"},
        {"# Nobody yet\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Error said = read_names(cases[i][0]);
        ck_assert_str_eq(said.text, cases[i][1]);
    }
}
END_TEST

START_TEST(a_title_or_a_second_column_is_not_taken_for_a_name)
{
    const char *const cases[][2] = {
        {"Spring cup\n\nName\nred\n", "list.csv:3: it looks like a heading"},
        {"\"red\",\"quay\"\n", "list.csv:1: it has several columns"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Error said = read_names(cases[i][0]);
        ASSERT_MENTIONS(said.text, cases[i][1]);
    }
}
END_TEST

RUN_TESTS("entry list", a_column_of_names_is_read_as_a_spreadsheet_saves_it,
          a_title_or_a_second_column_is_not_taken_for_a_name)
