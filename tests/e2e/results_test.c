#include "shared/base/memory.h"
#include "shared/platform/file_system.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    ck_assert_msg(text, "no %s", key);
    return text;
}

static double prune_to_a_day(void)
{
    Outcome pruned = process_run(ARGV("hawser-cli", "prune", "--data", "data", "--days", "1"));
    const double removed = outcome_number(&pruned, "removed");
    outcome_destroy(&pruned);
    return removed;
}

START_TEST(a_finish_reaches_the_watcher_the_hook_and_the_listing_until_it_is_pruned)
{
    map_file("dash.tmj", MAP_DASH);
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    scratch_write("server.ini", "[server]\ndata = data\nresult-hook = cat >> hook.jsonl\n"
                                "[room lab]\nmode = practice\nrotation = dash.tmj\n"
                                "keep-attempts = yes\n");
    Host host = host_start(ARGV("--config", "server.ini"));
    Process *watcher =
        process_start(ARGV("hawser-cli", "watch", host.address, "--json", "--runs", "1"));
    ASSERT_MENTIONS(process_read_line(watcher, PATIENCE), "{\"event\": ");
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--name", "Zoë \"Z\"",
                                   "--inputs", "dash.jsonl", "--runs", "1"));
    ck_assert_msg(bot.status == 0, "%s", bot.err);
    Outcome watched = process_wait(watcher, PATIENCE);
    ck_assert_msg(watched.status == 0, "%s", watched.err);
    host_stop(&host);

    ASSERT_MENTIONS(watched.out, "{\"event\": \"finish\"");
    json_t *finish = json_loads(strstr(watched.out, "{\"event\": \"finish\""), 0, NULL);
    json_t *hooked = json_load_file("hook.jsonl", JSON_DISABLE_EOF_CHECK, NULL);
    ck_assert_str_eq(text_of(finish, "name"), "Zoë \"Z\"");
    ck_assert_str_eq(text_of(hooked, "hash"), text_of(finish, "hash"));

    assert_fails(ARGV("hawser-cli", "prune", "--data", "data"), 2, "--days");
    assert_fails(ARGV("hawser-cli", "prune", "--data", "typo", "--days", "1"), 1, "typo");
    ck_assert_double_eq(prune_to_a_day(), 0);
    Outcome listed = process_run(ARGV("hawser-cli", "results", "--data", "data"));
    const json_t *first = json_array_get(listed.json, 0);
    ck_assert(json_equal(json_object_get(first, "time_ms"), json_object_get(finish, "time_ms")));
    ck_assert(fs_exists(text_of(first, "replay")));
    Outcome aged = process_run(ARGV("python3", "-c",
                                    "import sqlite3; sqlite3.connect('data/records.db')"
                                    ".executescript('UPDATE results SET date = date - 90000')"));
    ck_assert_double_eq(prune_to_a_day(), (double)json_array_size(listed.json));
    ck_assert(!fs_exists(text_of(first, "replay")));
    json_decref(finish);
    json_decref(hooked);
    Outcome *const outcomes[] = {&bot, &watched, &aged, &listed};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        outcome_destroy(outcomes[i]);
}
END_TEST

RUN_TESTS("results", a_finish_reaches_the_watcher_the_hook_and_the_listing_until_it_is_pruned)
