#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* One box, which goes 4 m to the right. */
#define SHORT_MOVE                                                              \
    MAP_OF("{'name':'kit','type':'string','value':'crane'}",                    \
           MAP_LAYER("{'class':'solid','x':0,'y':0,'width':400,'height':10},"   \
                     "{'class':'boom','x':0,'y':-110,'width':400,'height':10}," \
                     "{'class':'box','x':100,'y':-25,'width':30,'height':25},"  \
                     "{'class':'cell','x':140,'y':-25,'width':30,'height':25}"))

typedef struct {
    const char *name, *kind;
    const char *ending;
    const char *cell; /* its name, as the CSV must have it */
} Student;

static const Student students[] = {
    {"Zoë", "works", "finished", "Zoë"},
    {"=1+1", "works", "finished", "'=1+1"},
    {"007", "works", "finished", "'007"},
    {"Lee, \"Al\"", "works", "finished", "Lee, \"Al\""},
    {"Maya 3", "works", "finished", "Maya 3"},
    {"@home", "exits", "left", "'@home"},
    {"-2", "dies", "left", "'-2"},
    {"Mar 3", "babbles", "left", "'Mar 3"},
    {"+x", "sleeps", "heat-closed", "'+x"},
    {"True", "strays", "heat-closed", "'True"},
};

static Process *start_student(const Host *host, const Student *student)
{
    char command[1024];
    text_format(command, sizeof command, "exec python3 '%s/tests/e2e/student.py' %s",
                HAWSER_SOURCE_DIR, student->kind);
    return process_start(ARGV("hawser-cli", "bot", host->address, "--name", student->name, "--runs",
                              "1", "--controller", command, "--controller-timeout", "60"));
}

static void assert_succeeds(const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "%s", outcome.err);
    outcome_destroy(&outcome);
}

static bool ends_as(const Student *student, const char *ending)
{
    return strcmp(student->ending, ending) == 0;
}

static void await_student(Process *bot, const Student *student)
{
    Outcome outcome = process_wait(bot, PATIENCE);
    ck_assert_msg(outcome.status == ends_as(student, "left"), "%s: %s", student->name, outcome.err);
    outcome_destroy(&outcome);
}

static void teach(void)
{
    map_file("move.tmj", SHORT_MOVE);
    scratch_write("class.ini", "[server]\ndata = data\n[room lab]\nmode = crane\n"
                               "rotation = move.tmj\nstart-together = yes\nkeep-attempts = yes\n");
    Host host = host_start(ARGV("--config", "class.ini"));
    Process *bots[COUNT_OF(students)];
    for (size_t i = 0; i < COUNT_OF(students); i++)
        bots[i] = start_student(&host, &students[i]);
    for (size_t i = 0; i < COUNT_OF(students); i++)
        process_await_log(bots[i], "ready", PATIENCE);
    assert_succeeds(ARGV("hawser-cli", "admin", "--data", "data", "start", "--room", "lab"));
    for (size_t i = 0; i < COUNT_OF(students); i++)
        if (!ends_as(&students[i], "heat-closed"))
            await_student(bots[i], &students[i]);
    assert_succeeds(ARGV("hawser-cli", "admin", "--data", "data", "end-heat"));
    process_await_log(host.process, "podium", PATIENCE);
    for (size_t i = 0; i < COUNT_OF(students); i++) {
        if (ends_as(&students[i], "heat-closed")) {
            process_signal(bots[i], SIGINT);
            await_student(bots[i], &students[i]);
        }
    }
    host_stop(&host);
}

static const char *cell(const json_t *row, const char *column)
{
    const char *text = json_string_value(json_object_get(row, column));
    ck_assert_msg(text, "no column %s", column);
    return text;
}

static const json_t *row_named(const json_t *rows, const char *name)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strcmp(cell(json_array_get(rows, i), "name"), name) == 0)
            return json_array_get(rows, i);
    ck_abort_msg("no row for %s", name);
    return NULL;
}

static void assert_graded(const json_t *row, const Student *student)
{
    const bool finished = ends_as(student, "finished");
    ck_assert_str_eq(cell(row, "ending"), student->ending);
    ck_assert_str_eq(cell(row, "driver"), "controller");
    ck_assert_str_eq(cell(row, "heat"), "1");
    ck_assert_str_eq(cell(row, "finished"), finished ? "true" : "false");
    ck_assert_str_eq(cell(row, "box1_seated"), finished ? "true" : "false");
    ck_assert_str_eq(cell(row, "time_ms"), finished ? cell(row, "box1_time_ms") : "");
    ck_assert((cell(row, "box1_descent")[0] != '\0') == finished);
    ck_assert((strtod(cell(row, "effort"), NULL) == 0) == (strcmp(student->kind, "sleeps") == 0));
    ck_assert(!finished || strtod(cell(row, "peak_swing_deg"), NULL) > 0);
    assert_succeeds(ARGV("hawser-cli", "verify", cell(row, "replay")));
}

START_TEST(a_class_of_ten_goes_from_a_common_start_to_one_csv)
{
    teach();
    Outcome csv =
        process_run(ARGV("hawser-cli", "results", "--data", "data", "--room", "lab", "--csv"));
    scratch_write("marks.csv", csv.out);
    const char *reader =
        "import csv, json\n"
        "print(json.dumps(list(csv.DictReader(open('marks.csv', encoding='utf-8'), strict=True))))";
    Outcome sheet = process_run(ARGV("python3", "-c", reader));
    Outcome exact = process_run(ARGV("hawser-cli", "results", "--data", "data"));
    ck_assert_msg(json_array_size(sheet.json) == COUNT_OF(students), "%.3000s", csv.out);
    ck_assert_uint_eq(json_array_size(exact.json), COUNT_OF(students));
    for (size_t i = 0; i < COUNT_OF(students); i++) {
        const json_t *row = row_named(sheet.json, students[i].cell);
        assert_graded(row, &students[i]);
        ck_assert_str_eq(cell(row, "started"), cell(json_array_get(sheet.json, 0), "started"));
        ck_assert_str_eq(cell(row_named(exact.json, students[i].name), "replay"),
                         cell(row, "replay"));
    }

    Outcome none = process_run(ARGV("hawser-cli", "results", "--data", "data", "--room", "race"));
    ck_assert_str_eq(none.out, "[]\n");
    ASSERT_MENTIONS(none.err, "keep-attempts");
    outcome_destroy(&none);
    outcome_destroy(&exact);
    outcome_destroy(&sheet);
    outcome_destroy(&csv);
}
END_TEST

RUN_TESTS("class", a_class_of_ten_goes_from_a_common_start_to_one_csv)
