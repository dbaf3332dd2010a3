#include "shared/platform/file_system.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define BOT(host, ...) ARGV("hawser-cli", "bot", (host).address, __VA_ARGS__)

START_TEST(each_run_of_each_client_is_saved_as_it_is_played_offline)
{
    const char *map = map_file("dash.tmj", MAP_DASH);
    scratch_write("right.jsonl", SCRIPT_RUN_RIGHT);
    Outcome sim = process_run(
        ARGV("hawser-cli", "sim", map, "--inputs", "right.jsonl", "--trace", "offline.csv"));
    Host host = host_start(ARGV("--course", map));
    Outcome bot = process_run(BOT(host, "--room", "practice", "--inputs", "right.jsonl", "--count",
                                  "2", "--runs", "2", "--name", "Ada", "--record", "run.hawser",
                                  "--trace", "run.csv"));
    host_stop(&host);
    ck_assert_msg(bot.status == 0, "%s", bot.err);
    static const char *const replays[] = {"run.1.hawser", "run.1-2.hawser", "run.2.hawser",
                                          "run.2-2.hawser"};
    for (size_t i = 0; i < COUNT_OF(replays); i++) {
        Outcome verified = process_run(ARGV("hawser-cli", "verify", replays[i]));
        ck_assert_str_eq(verified.out, sim.out);
        outcome_destroy(&verified);
    }
    ck_assert(!fs_exists("run.1-3.hawser"));
    char *online = scratch_read("run.2-2.csv");
    char *offline = scratch_read("offline.csv");
    ck_assert(strcmp(online, offline) == 0);
    Outcome report = process_run(ARGV("hawser-cli", "report", "run.2.hawser"));
    ASSERT_MENTIONS(report.out, "Ada 2");
    free(online);
    free(offline);
    outcome_destroy(&report);
    outcome_destroy(&bot);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(the_run_of_a_controller_that_fails_is_saved)
{
    const char *dies = "for i in $(seq 30); do read -r line; echo '{\"hoist\": -1}'; done; exit 3";
    Host host = host_start(ARGV("--course", "quay"));
    Outcome bot = process_run(BOT(host, "--room", "crane", "--controller", dies,
                                  "--controller-timeout", "60", "--record", "run.hawser"));
    host_stop(&host);
    ck_assert_int_eq(bot.status, 1);
    Outcome verified = process_run(ARGV("hawser-cli", "verify", "run.hawser"));
    ck_assert_msg(json_is_false(json_object_get(verified.json, "finished")), "%s", verified.err);
    ck_assert_double_ge(outcome_number(&verified, "ticks"), 20);
    outcome_destroy(&verified);
    outcome_destroy(&bot);
}
END_TEST

START_TEST(a_recording_that_cannot_be_made_is_refused_before_joining)
{
    const Host nobody = {.address = "127.0.0.1:0"};
    scratch_write("kept.jsonl", "{\"tick\": 0}\n");
    assert_fails(BOT(nobody, "--record", "no/such"), 1, "no/such: cannot write the replay");
    assert_fails(BOT(nobody, "--spectate", "--trace", "t.csv"), 2, "a spectator has no run");
    assert_fails(BOT(nobody, "--inputs", "kept.jsonl", "--trace", "kept.jsonl"), 2,
                 "would destroy");
}
END_TEST

RUN_TESTS("bot recording", each_run_of_each_client_is_saved_as_it_is_played_offline,
          the_run_of_a_controller_that_fails_is_saved,
          a_recording_that_cannot_be_made_is_refused_before_joining)
