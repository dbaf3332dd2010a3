#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/replay.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>

#define CLI(...) ARGV("hawser-cli", __VA_ARGS__)

/* Its stdout. Release with free. */
static char *printed(const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "exit %d: %s", outcome.status, outcome.err);
    char *out = strdup(outcome.out);
    outcome_destroy(&outcome);
    return out;
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void save(const Replay *replay, const char *path)
{
    const Bytes bytes = replay_write(replay);
    scratch_write_bytes(path, bytes.data, bytes.size);
    free(bytes.data);
}

static Replay load(const char *path)
{
    Replay replay;
    Error error;
    ck_assert_msg(replay_load(&replay, path, &error), "%s", error.text);
    return replay;
}

START_TEST(verify_and_trace_print_what_sim_did)
{
    const char *const courses[] = {"girders", "quay"};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        char *result =
            printed(CLI("sim", courses[i], "--pilot", "--record", "a", "--trace", "csv"));
        char *verified = printed(CLI("verify", "a"));
        ASSERT_MENTIONS(result, "\"finished\": true");
        ck_assert_str_eq(verified, result);
        char *expected = scratch_read("csv");
        char *trace = printed(CLI("trace", "a"));
        ck_assert(strcmp(trace, expected) == 0);
        free(result);
        free(verified);
        free(expected);
        free(trace);
    }
}
END_TEST

START_TEST(every_command_refuses_a_false_replay_and_spares_the_output)
{
    free(printed(CLI("sim", "girders", "--pilot", "--record", "true")));
    Replay replay = load("true");
    replay.progress.time_ms -= 1000;
    save(&replay, "false");
    replay_destroy(&replay);
    scratch_write("map", "{}");
    scratch_write("kept", "precious");
    assert_fails(CLI("verify", "false"), 1, "false: it claims a time of");
    assert_fails(CLI("verify", "map"), 1, "map: it is not a Hawser replay");
    assert_fails(CLI("verify", "missing"), 1, "missing");
    const char *const commands[] = {"trace", "report"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_fails(CLI(commands[i], "false", "--output", "kept"), 1, "it claims a time of");
        assert_fails(CLI(commands[i], "true", "--output", "./true"), 2, "would destroy the input");
        assert_fails(CLI(commands[i], "true", "--output", "no/such"), 1, "no/such: cannot write");
    }
    char *kept = scratch_read("kept");
    ck_assert_str_eq(kept, "precious");
    free(kept);
}
END_TEST

START_TEST(a_race_debrief_has_the_route_the_speed_and_every_split)
{
    free(printed(CLI("sim", "bridge", "--pilot", "--record", "a")));
    char *page = printed(CLI("report", "a"));
    ASSERT_MENTIONS(page, "aria-label='Route'");
    ASSERT_MENTIONS(page, "aria-label='Speed'");
    Replay replay = load("a");
    ck_assert_uint_gt(replay.progress.stage, 0);
    for (uint32_t i = 0; i < replay.progress.stage; i++) {
        char time[TIME_TEXT_SIZE];
        char row[64];
        snprintf(row, sizeof row, "<tr><th>%u<td>%s", i + 1, text_time(time, replay.splits[i]));
        ASSERT_MENTIONS(page, row);
    }
    ck_assert_int_eq(occurrences(page, ">+0.000\n"), (int)replay.progress.stage + 2);
    replay_destroy(&replay);
    free(page);
}
END_TEST

START_TEST(a_crane_debrief_sets_each_box_beside_the_autopilots)
{
    free(printed(CLI("sim", "quay", "--pilot", "--record", "a")));
    free(printed(CLI("report", "a", "--output", "a.html")));
    char *page = scratch_read("a.html");
    const char *const charts[] = {"'Swing'", "'Rope'", "'Trolley'", "'Phase portrait'"};
    for (size_t i = 0; i < COUNT_OF(charts); i++)
        ASSERT_MENTIONS(page, charts[i]);
    ck_assert_int_eq(occurrences(page, "<path class='line pen0' d='M"), 6);
    ck_assert_int_eq(occurrences(page, "<path class='line pen32' d='M"), 6);
    ck_assert_int_eq(occurrences(page, ">+0.000\n"), 6 + 2); /* each box, and both totals */
    ck_assert_ptr_null(strstr(page, "Tuning that differs"));
    const char *const outside[] = {"<script", "<link", "href=", "src=", "url("};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        ck_assert_ptr_null(strstr(page, outside[i]));
    free(page);
}
END_TEST

START_TEST(an_unfinished_crane_debrief_explains_its_strike_and_its_tuning)
{
    scratch_write("drop", "{\"tick\": 0, \"hoist\": 1}\n");
    free(printed(CLI("sim", "quay", "--inputs", "drop", "--ticks", "180", "--set",
                     "strike_penalty=7", "--record", "a")));
    char *page = printed(CLI("report", "a"));
    ASSERT_MENTIONS(page, "<tr><th>1<td>10.000<td class='bad'>7<td class='none'>not seated");
    ASSERT_MENTIONS(page, "<b>Strike.</b> Down 4.0 m/s, limit 2<td class='bad'>7");
    ASSERT_MENTIONS(page, "0 scuffs × 3 s + 1 strike × 7 s");
    ASSERT_MENTIONS(page, "Tuning that differs from the built-in quay");
    ASSERT_MENTIONS(page, "for a strike)</span><td>7<td>4\n</table>");
    ASSERT_MENTIONS(page, "A box seats clean<td>1.5<td>0.6<td>0.4");
    free(page);
}
END_TEST

/* A penalty changes nothing else, so the gap after each box is the sum of those so far. */
START_TEST(replays_share_axes_and_a_gap_is_the_difference_of_their_clocks)
{
    const char *crane = HAWSER_SOURCE_DIR "/tests/fixtures/crane-1.hawser";
    const char *race = HAWSER_SOURCE_DIR "/tests/fixtures/race-1.hawser";
    Replay replay = load(crane);
    Error error;
    ck_assert(course_tune(replay.course, "clean_descent", 0.1, &error) &&
              course_finalize(replay.course, &error));
    Replay scuffed = replay_create(replay.course, &replay.track, replay.progress.ticks,
                                   &(Author){.name = "<Ada>"});
    save(&scuffed, "a&b");
    char *page = printed(CLI("report", crane, "a&b"));
    ck_assert_int_eq(occurrences(page, "aria-label='Swing'"), 1);
    ck_assert_int_eq(occurrences(page, "<path class='line pen0' d='M"), 6);
    ck_assert_int_eq(occurrences(page, "<path class='line pen1' d='M"), 6);
    ck_assert_int_eq(occurrences(page, ">+6.000\n"), 1);
    ck_assert_int_eq(occurrences(page, ">+18.000\n"), 3); /* the last box, and both totals */
    ASSERT_MENTIONS(page, "&#60;Ada&#62; · a&#38;b");
    ck_assert_ptr_null(strstr(page, "<Ada>"));
    assert_fails(CLI("report", "a&b", race), 1, "share no axes");
    assert_fails(CLI("report", "a&b", "missing"), 1, "missing");
    free(page);
    replay_destroy(&scuffed);
    replay_destroy(&replay);
}
END_TEST

START_TEST(a_traces_row_has_its_seconds_and_the_input_that_is_given_there)
{
    scratch_write("in", "{\"tick\": 30, \"trolley\": -1}\n");
    free(printed(CLI("sim", "quay", "--inputs", "in", "--ticks", "60", "--trace", "csv")));
    char *trace = scratch_read("csv");
    ASSERT_MENTIONS(trace, "tick,trolley_x,trolley_v,rope_length,theta,omega,wind,load_x,load_y,"
                           "amplitude,box,event,carrying,seconds,time_ms,trolley,hoist,hoist_v,");
    ASSERT_MENTIONS(trace, ",0,0,0,0,0,0\n30,");
    ASSERT_MENTIONS(trace, ",0.5,0,-1,0,0,0,0\n31,");
    ASSERT_MENTIONS(trace, ",1,500,0,0,0,0,0\n");
    free(trace);
}
END_TEST

START_TEST(a_run_of_no_ticks_has_a_debrief)
{
    const char *const courses[] = {"sandbox", "quay"};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        free(printed(CLI("sim", courses[i], "--ticks", "0", "--record", "a")));
        char *page = printed(CLI("report", "a"));
        ASSERT_MENTIONS(page, "did not finish");
        ASSERT_MENTIONS(page, i == 0 ? "not reached" : "not seated");
        ck_assert_ptr_null(strstr(page, "nan"));
        free(page);
    }
}
END_TEST

/* Their times and hashes are pinned in tests/determinism. */
START_TEST(replays_of_format_1_still_open)
{
    const char *const paths[] = {HAWSER_SOURCE_DIR "/tests/fixtures/race-1.hawser",
                                 HAWSER_SOURCE_DIR "/tests/fixtures/crane-1.hawser"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *result = printed(CLI("verify", paths[i]));
        ASSERT_MENTIONS(result, "\"finished\": true");
        free(result);
    }
}
END_TEST

static void save_named(const char *name, const char *path)
{
    Course *course = catalogue_builtin("girders");
    Author author = {0};
    snprintf(author.name, sizeof author.name, "%s", name);
    snprintf(course->name, sizeof course->name, "%s", name);
    snprintf(course->title, sizeof course->title, "%s", name);
    Replay replay = replay_create(course, &(InputTrack){0}, 10, &author);
    save(&replay, path);
    replay_destroy(&replay);
    course_release(course);
}

START_TEST(names_stay_text_in_html_and_stay_out_of_csv_and_json)
{
    static const struct {
        const char *name, *in_html;
    } cases[] = {
        {"<script>x</script>", "&#60;script&#62;x&#60;/script&#62;"},
        {"\"a\",'b'&lt;", "&#34;a&#34;,&#39;b&#39;&#38;lt;"},
        {"=1+1", "=1+1"},
        {"%s%n", "%s%n"},
        {"../../x", "../../x"},
        {"\x1b[2J\r\n", "?[2J??"},
    };
    save_named("plain", "a");
    char *plain_trace = printed(CLI("trace", "a"));
    char *plain_result = printed(CLI("verify", "a"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_named(cases[i].name, "a");
        char *page = printed(CLI("report", "a"));
        ck_assert_int_eq(occurrences(page, cases[i].in_html), 3); /* tab, heading, author */
        char *trace = printed(CLI("trace", "a"));
        ck_assert_str_eq(trace, plain_trace);
        Outcome verified = process_run(CLI("verify", "a"));
        ck_assert_str_eq(verified.out, plain_result);
        ck_assert_ptr_null(strchr(verified.err, '\x1b'));
        outcome_destroy(&verified);
        free(trace);
        free(page);
    }
    free(plain_trace);
    free(plain_result);
}
END_TEST

RUN_TESTS("replay", verify_and_trace_print_what_sim_did,
          every_command_refuses_a_false_replay_and_spares_the_output,
          a_race_debrief_has_the_route_the_speed_and_every_split,
          a_crane_debrief_sets_each_box_beside_the_autopilots, a_run_of_no_ticks_has_a_debrief,
          an_unfinished_crane_debrief_explains_its_strike_and_its_tuning,
          replays_share_axes_and_a_gap_is_the_difference_of_their_clocks,
          a_traces_row_has_its_seconds_and_the_input_that_is_given_there,
          replays_of_format_1_still_open, names_stay_text_in_html_and_stay_out_of_csv_and_json)
