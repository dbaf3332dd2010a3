#include "shared/base/memory.h"
#include "shared/replay/input_script.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <unistd.h>

static InputTrack load(const char *path)
{
    InputTrack track = {0};
    Error error;
    ck_assert_msg(script_load(path, GAME_RACE, &track, &error), "%s", error.text);
    return track;
}

static void assert_refused(const char *path, const char *cause)
{
    InputTrack track = {0};
    Error error;
    ck_assert_msg(!script_load(path, GAME_RACE, &track, &error), "no refusal for: %s", cause);
    ASSERT_MENTIONS(error.text, path);
    ASSERT_MENTIONS(error.text, cause);
    ck_assert_uint_eq(track.count, 0);
}

START_TEST(a_line_gives_the_whole_input_until_the_next)
{
    InputTrack track = load(scratch_write("s", "{\"tick\": 5, \"move_x\": -1, \"jump\": true}\n"
                                               "{\"tick\": 40, \"reel\": -0.5, \"aim\": -90}\n"));
    ck_assert(input_equal(input_track_at(&track, 4).seats[0], (Input){0}));
    ck_assert(input_equal(input_track_at(&track, 39).seats[0],
                          (Input){.move = -127, .buttons = BUTTON_JUMP}));
    ck_assert(input_equal(input_track_at(&track, 40).seats[0], (Input){0, -64, BUTTON_AIM, 768}));
    input_track_destroy(&track);
}
END_TEST

START_TEST(every_ordinary_spelling_reads_the_same)
{
    const char *const spellings[] = {
        "{\"tick\":0,\"move_x\":1}\n{\"tick\":9,\"grapple\":true}",
        "\xef\xbb\xbf{\"tick\":0,\"move_x\":1}\r\n{\"tick\":9,\"grapple\":true}\r\n",
        "{\"tick\":0,\"move_x\":1}\n\ufeff{\"tick\":9,\"grapple\":true}\n",
        "\n {\"tick\":0,\"move_x\":1} \n\t\n\n{\"grapple\":true,\"tick\":9}\n\n",
        "{\"tick\":0.0,\"move_x\":1.0,\"jump\":0}\r{\"tick\":9e0,\"grapple\":1}\r",
        "{\"tick\":0,\"move_x\":1,\"aim\":null}\n{\"tick\":9,\"grapple\":1.0,\"tie\":false}\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        InputTrack track = load(scratch_write("s", spellings[i]));
        ck_assert_uint_eq(track.count, 2);
        ck_assert(input_equal(input_track_at(&track, 8).seats[0], (Input){.move = 127}));
        ck_assert(
            input_equal(input_track_at(&track, 9).seats[0], (Input){.buttons = BUTTON_GRAPPLE}));
        input_track_destroy(&track);
    }
}
END_TEST

START_TEST(a_bad_line_is_named_by_number_and_cause)
{
    const char *const cases[][2] = {
        {"{\"tick\":9,\"move\":1}", "line 3: unknown key \"move\"; the keys are: tick, move_x"},
        {"{\"tick\":9,\"move_x\":1.5}", "line 3: \"move_x\" is 1.5"},
        {"{\"tick\":9,\"reel\":\"in\"}", "line 3: \"reel\" is \"in\""},
        {"{\"tick\":9,\"jump\":2}", "line 3: \"jump\" is 2"},
        {"{\"tick\":9,\"aim\":1e300}", "line 3: \"aim\""},
        {"{\"tick\":9.5}", "line 3: \"tick\" is 9.5"},
        {"{\"tick\":-1}", "line 3: \"tick\" is -1"},
        {"{\"tick\":4294967296}", "line 3: \"tick\" is 4294967296"},
        {"{\"tick\":5}", "line 3: tick 5 comes after tick 5"},
        {"{\"jump\":true}", "line 3: no \"tick\""},
        {"{\"tick\":9,\"tick\":10}", "line 3: bad JSON (duplicate"},
        {"{\"tick\":9", "line 3: bad JSON"},
        {"[9]", "line 3: it is a list"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "{\"tick\":5,\"jump\":true}\r\n\r\n%s\r\n", cases[i][0]);
        assert_refused(scratch_write("bad.jsonl", text), cases[i][1]);
    }
}
END_TEST

START_TEST(a_file_that_cannot_be_a_script_says_why)
{
    assert_refused("absent.jsonl", "No such file");
    assert_refused(".", "directory");
    assert_refused(scratch_write_bytes("wide.jsonl", "\xff\xfe{\0}\0", 6), "UTF-16");
    char line[SCRIPT_LINE_MAX + 2] = "";
    memset(line, '[', SCRIPT_LINE_MAX + 1);
    assert_refused(scratch_write("long.jsonl", line), "longer than 4096 bytes");
    ck_assert_int_eq(truncate("long.jsonl", (SCRIPT_MEBIBYTES_MAX << 20) + 1), 0);
    assert_refused("long.jsonl", "limit of 32 MiB");
}
END_TEST

START_TEST(a_single_line_needs_no_tick)
{
    const char text[] = "{\"respawn\": true}";
    ScriptLine line;
    Error error;
    ck_assert(script_parse_line(text, sizeof text - 1, GAME_RACE, &line, &error));
    ck_assert(!line.has_tick);
    ck_assert(input_equal(line.input, (Input){.buttons = BUTTON_RESPAWN}));
}
END_TEST

static Input nth_input(uint32_t n)
{
    const int axis = (int)(n % (2 * AXIS_MAX + 1)) - AXIS_MAX;
    const bool aims = n < AIM_STEPS;
    return (Input){(int8_t)axis, (int8_t)-axis, (uint8_t)(n % BUTTON_AIM | (aims ? BUTTON_AIM : 0)),
                   (uint16_t)(aims ? n : 0)};
}

START_TEST(every_axis_step_aim_and_button_survives_writing)
{
    InputTrack track = {0};
    for (uint32_t tick = 0; tick < 2 * AIM_STEPS; tick++)
        input_track_set(&track, tick, input_alone(nth_input(tick)));
    FILE *file = fopen("s", "w");
    ck_assert_ptr_nonnull(file);
    script_write(file, GAME_RACE, &track);
    fclose(file);
    input_track_destroy(&track);

    track = load("s");
    for (uint32_t tick = 0; tick < 2 * AIM_STEPS; tick++)
        ck_assert_msg(input_equal(input_track_at(&track, tick).seats[0], nth_input(tick)),
                      "tick %u", tick);
    input_track_destroy(&track);
}
END_TEST

RUN_TESTS("input_script", a_line_gives_the_whole_input_until_the_next,
          every_ordinary_spelling_reads_the_same, a_bad_line_is_named_by_number_and_cause,
          a_file_that_cannot_be_a_script_says_why, a_single_line_needs_no_tick,
          every_axis_step_aim_and_button_survives_writing)
