#include "server/result_hook.h"
#include "server/shell_command.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdio.h>
#include <stdlib.h>

static const char hostile[] = "$(touch x)'`touch x`\";touch x";

static World *open_with(const char *command)
{
    ServerSettings settings = world_settings("girders");
    settings.result_hook = command;
    settings.result_hook_seconds = UINT32_MAX; /* so that a slow disk gets no command killed */
    settings.public_url = "https://pier.example/";
    return world_create(settings);
}

static void keep(World *world, StoredResult result)
{
    KeptRuns runs = {0};
    result.player_count = 1;
    text_copy(result.room, NAME_SIZE, "race");
    text_copy(result.players[0].name, NAME_SIZE, hostile);
    kept_runs_add(&runs, world->hosted->course, &result, NULL);
    records_keep_results(world->server->records, runs);
}

static void await_store(World *world)
{
    ck_assert(records_drain(world->server->records, &(Error){0}));
}

static json_t *read_lines(const char *path)
{
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    json_t *lines = json_array();
    for (json_t *line; (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));)
        json_array_append_new(lines, line);
    fclose(file);
    return lines;
}

START_TEST(the_command_gets_attempts_heats_and_cups_in_order_and_names_stay_text)
{
    World *world = open_with("cat >> out; false");
    ResultHook *hook = result_hook_create(world->server);
    keep(world, (StoredResult){.is_private = true});
    keep(world, (StoredResult){.cup = 7, .heat = 1}); /* cut short */
    StoredResult won = {.cup = 7, .heat = 1, .entrants = 1, .cup_size = 1, .leads_heat = true};
    won.place = won.cup_place = 1;
    won.points = won.cup_points = 10;
    won.leads_cup = true;
    keep(world, won);
    await_store(world);
    result_hook_destroy(hook);

    json_t *lines = read_lines("out");
    const char *events[3], *names[3], *url;
    int is_private = 0, points = 0;
    ck_assert_int_eq(json_unpack(lines, "[{ss ss sb} {ss ss s[{ss}!]} {ss ss s[{si}!]}!]", "event",
                                 &events[0], "name", &names[0], "private", &is_private, "event",
                                 &events[1], "url", &url, "results", "name", &names[1], "event",
                                 &events[2], "winner", &names[2], "standings", "points", &points),
                     0);
    ck_assert_str_eq(events[0], "attempt");
    ck_assert_str_eq(events[1], "heat");
    ck_assert_str_eq(events[2], "cup");
    ck_assert_str_eq(url, "https://pier.example/results/7/1");
    ck_assert(is_private && points == 10 && !fs_exists("x"));
    for (int i = 0; i < 3; i++)
        ck_assert_str_eq(names[i], hostile);
    json_decref(lines);
    world_destroy(world);
}
END_TEST

START_TEST(a_stuck_command_holds_up_nothing_and_only_so_much_waits_for_it)
{
    jobs_start_threads();
    World *world = open_with("until [ -e go ]; do sleep 0.05; done; echo '{}' >> out");
    ResultHook *hook = result_hook_create(world->server);
    for (int i = 0; i < HOOK_REPORTS_MAX + 10; i++)
        keep(world, (StoredResult){0});
    await_store(world);
    scratch_write("go", "");
    result_hook_destroy(hook);
    json_t *lines = read_lines("out");
    ck_assert_uint_eq(json_array_size(lines), 1 + HOOK_REPORTS_MAX);
    json_decref(lines);
    world_destroy(world);
}
END_TEST

START_TEST(a_command_that_fails_or_overstays_is_reported)
{
    Error error;
    ck_assert(!shell_command_run("exit 3", "", PATIENCE, &error));
    ASSERT_MENTIONS(error.text, "status 3");
    ck_assert(!shell_command_run("sleep 600 | cat", "", 0, &error));
    ASSERT_MENTIONS(error.text, "killed");
}
END_TEST

RUN_TESTS("result_hook", the_command_gets_attempts_heats_and_cups_in_order_and_names_stay_text,
          a_stuck_command_holds_up_nothing_and_only_so_much_waits_for_it,
          a_command_that_fails_or_overstays_is_reported)
