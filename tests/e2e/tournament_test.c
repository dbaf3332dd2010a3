#include "client/net/session_requests.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ADMIN(...) ARGV("hawser-cli", "admin", "--data", "data", __VA_ARGS__)

static void write_config(const char *closes)
{
    char text[512];
    snprintf(text, sizeof text,
             "[server]\ndata = data\nresult-hook = (cat; echo) >> hook.jsonl\n"
             "[room qualifying]\nmode = practice\nrotation = dash.tmj\n"
             "opens = 2000-01-01 00:00 UTC\ncloses = %s\nadvance = 2\nadvance-to = final\n"
             "[room final]\nrotation = dash.tmj\nentry-list = invited.txt\n"
             "cup-heats = 2\npoints = 5, 3, 1\nvotes = no\nstart = referee\nwarmup-seconds = 600\n",
             closes);
    scratch_write("server.ini", text);
}

static void write_files(void)
{
    map_file("dash.tmj", MAP_DASH);
    scratch_write("fast.jsonl", SCRIPT_RUN_RIGHT);
    scratch_write("middling.jsonl", "{\"tick\": 10, \"move_x\": 1}\n");
    scratch_write("slow.jsonl", "{\"tick\": 20, \"move_x\": 1}\n");
    Identity user;
    ck_assert(identity_of_user(&user, &(Error){0}));
    char key[KEY_TEXT_SIZE];
    scratch_write("invited.txt", key_text(key, identity_derive(&user, "Dee").key));
    write_config("2999-01-01 00:00 UTC");
}

static void await_success(Process *process)
{
    Outcome outcome = process_wait(process, PATIENCE);
    ck_assert_msg(outcome.status == 0, "%.2000s", outcome.err);
    outcome_destroy(&outcome);
}

static Process *start_bot(const Host *host, const char *room, const char *name, const char *inputs,
                          const char *runs)
{
    Process *bot = process_start(ARGV("hawser-cli", "bot", host->address, "--room", room, "--name",
                                      name, "--inputs", inputs, "--runs", runs));
    char line[64];
    text_format(line, sizeof line, "join room=%s", room);
    process_await_log(host->process, line, PATIENCE);
    return bot;
}

static void qualify(const Host *host)
{
    Process *bots[] = {start_bot(host, "qualifying", "Cy", "slow.jsonl", "1"),
                       start_bot(host, "qualifying", "Bo", "middling.jsonl", "1"),
                       start_bot(host, "qualifying", "Ann", "fast.jsonl", "1")};
    for (size_t i = 0; i < COUNT_OF(bots); i++)
        await_success(bots[i]);
    write_config("2001-01-01 00:00 UTC");
    await_success(process_start(ADMIN("reload")));
    process_await_log(host->process, "qualifying room=qualifying state=closed", PATIENCE);
}

static void assert_kept_out(const Host *host, const char *name)
{
    assert_fails(
        ARGV("hawser-cli", "bot", host->address, "--room", "final", "--name", name, "--runs", "1"),
        1, "you are not on the list");
}

static void kick_as_moderator(const Host *host, const char *line)
{
    Outcome key = process_run(ARGV("hawser-cli", "key", "show"));
    key.out[strcspn(key.out, "\n")] = '\0';
    await_success(process_start(ADMIN("role", key.out, "moderator")));
    outcome_destroy(&key);
    const SessionConfig config = {
        .address = host->address, .room = "final", .name = "Mo", .spectator = true};
    Error error;
    Session *session = session_create(&config, clock_seconds(), &error);
    ck_assert_msg(session, "%s", error.text);
    const double since = clock_seconds();
    for (; session_status(session)->state != SESSION_JOINED; keep_awaiting(since, "the moderator"))
        session_update(session, clock_seconds());
    ck_assert(session_say(session, line, &error));
    for (; !process_take_log(host->process, "admin role=moderator");
         keep_awaiting(since, "the kick"))
        session_update(session, clock_seconds());
    session_destroy(session);
}

/* The hook's lines about the final, as an array. */
static json_t *read_hook(void)
{
    json_t *events = json_array();
    FILE *file = fopen("hook.jsonl", "r");
    for (json_t *event; file && (event = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));
         json_decref(event))
        if (strcmp(json_string_value(json_object_get(event, "room")), "final") == 0)
            json_array_append(events, event);
    if (file)
        fclose(file);
    return events;
}

static json_t *await_hook(size_t count)
{
    for (const double since = clock_seconds();; keep_awaiting(since, "the hook")) {
        json_t *events = read_hook();
        if (json_array_size(events) >= count)
            return events;
        json_decref(events);
    }
}

static void run_first_heat(const Host *host)
{
    Process *ann = start_bot(host, "final", "Ann", "fast.jsonl", "1");
    Process *bo = start_bot(host, "final", "Bo", "slow.jsonl", "1");
    Process *dee = start_bot(host, "final", "Dee", "middling.jsonl", "2");
    await_success(process_start(ADMIN("start", "--room", "final")));
    process_await_log(host->process, "cup-saved room=final heats=1", PATIENCE);
    await_success(ann);
    await_success(bo);
    kick_as_moderator(host, "/kick Dee rude words");
    Outcome kicked = process_wait(dee, PATIENCE);
    ck_assert_msg(strstr(kicked.err, "rude words"), "%s", kicked.err);
    outcome_destroy(&kicked);
    json_decref(await_hook(1));
}

static void run_second_heat(const Host *host)
{
    Process *ann = start_bot(host, "final", "Ann", "slow.jsonl", "1");
    Process *bo = start_bot(host, "final", "Bo", "fast.jsonl", "1");
    await_success(process_start(ADMIN("start", "--room", "final")));
    await_success(ann);
    await_success(bo);
}

static void assert_hook_heard_of_both_heats_and_the_cup(void)
{
    static const char *const expected[][2] = {{"heat", "Ann"}, {"heat", "Bo"}, {"cup", "Ann"}};
    json_t *events = await_hook(COUNT_OF(expected));
    ck_assert_uint_eq(json_array_size(events), COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const json_t *event = json_array_get(events, i);
        ck_assert_pstr_eq(json_string_value(json_object_get(event, "event")), expected[i][0]);
        ck_assert_pstr_eq(json_string_value(json_object_get(event, "winner")), expected[i][1]);
    }
    char table[128] = "";
    const json_t *rows = json_object_get(json_array_get(events, 2), "standings");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        text_format(table + strlen(table), sizeof table - strlen(table), "%s %d;",
                    json_string_value(json_object_get(row, "name")),
                    (int)json_integer_value(json_object_get(row, "points")));
    }
    ck_assert_str_eq(table, "Ann 8;Bo 6;Dee 3;");
    json_decref(events);
}

static void assert_csv_has_one_cup_of_two_heats(void)
{
    Outcome csv =
        process_run(ARGV("hawser-cli", "results", "--data", "data", "--room", "final", "--csv"));
    ck_assert_msg(csv.status == 0, "%s", csv.err);
    scratch_write("final.csv", csv.out);
    Outcome read = process_run(ARGV(
        "python3", "-c",
        "import csv\n"
        "rows = list(csv.DictReader(open('final.csv', encoding='utf-8-sig')))\n"
        "print('cups', len({row['cup'] for row in rows}))\n"
        "for row in rows:\n"
        "    print(*(row[key] for key in ('heat', 'place', 'name', 'points', 'cup_points')))\n"));
    ck_assert_str_eq(read.out,
                     "cups 1\n1 1 Ann 5 5\n1 2 Dee 3 3\n1 3 Bo 1 1\n2 1 Bo 5 6\n2 2 Ann 3 8\n");
    outcome_destroy(&read);
    outcome_destroy(&csv);
}

START_TEST(a_tournament_runs_from_qualifying_to_its_results_through_a_crash)
{
    write_files();
    Host host = host_start(ARGV("--config", "server.ini"));
    qualify(&host);
    assert_kept_out(&host, "Cy");
    run_first_heat(&host);

    process_signal(host.process, SIGKILL);
    Outcome killed = process_wait(host.process, PATIENCE);
    outcome_destroy(&killed);
    host = host_start(ARGV("--config", "server.ini"));
    assert_kept_out(&host, "Stranger");
    run_second_heat(&host);

    assert_hook_heard_of_both_heats_and_the_cup();
    assert_csv_has_one_cup_of_two_heats();
    host_stop(&host);
}
END_TEST

RUN_TESTS("tournament", a_tournament_runs_from_qualifying_to_its_results_through_a_crash)
