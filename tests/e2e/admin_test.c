#include "shared/platform/admin_socket.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define ADMIN(...) ARGV("hawser-cli", "admin", "--data", "data", __VA_ARGS__)

static void expect(int status, const char *text, const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == status, "%.1000s", outcome.err);
    ASSERT_MENTIONS(status == 0 ? outcome.out : outcome.err, text);
    outcome_destroy(&outcome);
}

static void await_answer(const char *command, const char *text)
{
    for (const double since = clock_seconds();; keep_awaiting(since, text)) {
        Outcome outcome = process_run(ADMIN(command, "--json"));
        const bool found = strstr(outcome.out, text) != NULL;
        outcome_destroy(&outcome);
        if (found)
            return;
    }
}

static Host start(void)
{
    return host_start(ARGV("--data", "data", "--course", "girders"));
}

static void expect_end(Process *process, const char *text)
{
    Outcome outcome = process_wait(process, 60);
    ASSERT_MENTIONS(outcome.err, text);
    outcome_destroy(&outcome);
}

START_TEST(a_ban_drops_the_player_and_outlives_a_crash)
{
    Host host = start();
    Process *watcher = process_start(ARGV("hawser-cli", "watch", host.address));
    process_await_log(host.process, "watch room=", 60);
    expect(0, "127.0.0.1", ADMIN("players"));
    expect(0, "", ADMIN("mute", "1"));
    expect(0, "\"muted\": true", ADMIN("players", "--json"));
    expect(0, "", ADMIN("unmute", "1"));
    expect(0, "\"muted\": false", ADMIN("players", "--json"));
    expect(1, "attic", ADMIN("next", "attic"));
    expect(1, "attic", ADMIN("start", "--room", "attic"));
    expect(1, "nobody here is called \"2\"", ADMIN("kick", "2"));
    expect(0, "", ADMIN("kick", "1", "be", "nice"));
    expect_end(watcher, "the host removed you: be nice");
    watcher = process_start(ARGV("hawser-cli", "watch", host.address));
    await_answer("players", "\"id\": 2");
    expect(2, "not a time", ADMIN("ban", "2", "--for", "7"));
    expect(0, "UTC", ADMIN("ban", "2", "--by-address", "--for", "7d", "'; %n \"ö\""));
    expect_end(watcher, "for 7 days: '; %n \"ö\"");

    /* The log has a thread of its own, whose queue would die with the server. */
    process_await_log(host.process, "admin {\"command\": \"ban\"", PATIENCE);
    process_signal(host.process, SIGKILL);
    Outcome killed = process_wait(host.process, PATIENCE);
    outcome_destroy(&killed);
    host = start();
    expect(1, "for 7 days", ARGV("hawser-cli", "watch", host.address));
    expect(0, "", ADMIN("unban", "127.0.0.1"));
    expect(0, "[]", ADMIN("bans", "--json"));
    ck_assert(!fs_exists("data/bans/127.0.0.1.json"));
    host_stop(&host);
    expect(1, "no server", ADMIN("status"));
}
END_TEST

START_TEST(servers_share_a_folder_and_a_long_path_stops_none)
{
    Host hosts[] = {start(), start()};
    expect(1, "choose with --port", ADMIN("status"));
    const char *port = strchr(hosts[1].address, ':') + 1;
    expect(0, port, ADMIN("status", "--port", port));
    host_stop(&hosts[1]);
    expect(0, "girders", ADMIN("status"));
    expect(1, "at most 64 bots", ADMIN("bots", "65"));
    expect(1, "easy", ADMIN("bot-level", "eazy"));
    expect(0, "", ADMIN("bot-level", "easy"));
    expect(0, "", ADMIN("bots", "3"));
    await_answer("status", "\"house_bots\": 3");
    expect(0, "outcome", ADMIN("reload"));
    host_stop(&hosts[0]);

    char folder[120] = "";
    memset(folder, 'd', sizeof folder - 1);
    Host host = host_start(ARGV("--data", folder, "--course", "girders"));
    process_await_log(host.process, "too long for a socket", 60);
    expect(1, "too long for a socket", ADMIN("status", "--data", folder));
    host_stop(&host);
}
END_TEST

static int dial(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path, path, strlen(path));
    const int line = socket(AF_UNIX, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(line, (struct sockaddr *)&address, sizeof address), 0);
    return line;
}

static void expect_reply(const char *path, const char *request, const char *text)
{
    char reply[512] = "";
    const int line = dial(path);
    ck_assert_int_gt(write(line, request, strlen(request)), 0);
    ck_assert_int_gt(read(line, reply, sizeof reply - 1), 0);
    ASSERT_MENTIONS(reply, text);
    close(line);
}

START_TEST(idle_callers_and_bad_requests_hold_nobody_up)
{
    Host host = start();
    uint16_t ports[ADMIN_SOCKETS_MAX];
    char path[PATH_SIZE];
    struct stat file;
    ck_assert_uint_eq(admin_socket_list("data", ports), 1);
    ck_assert(admin_socket_path(path, "data", ports[0], &(Error){0}) && stat(path, &file) == 0);
    ck_assert_uint_eq(file.st_mode & 0777, 0600);
    for (int i = 0; i < 40; i++)
        dial(path);
    char huge[ADMIN_REQUEST_MAX + 1] = "";
    memset(huge, '[', ADMIN_REQUEST_MAX);
    expect_reply(path, huge, "at most 4096 bytes");
    expect_reply(path, "status\n", "not JSON");
    expect_reply(path, "{\"command\": \"kick\", \"player\": \"\\u001b\"}\n", "control characters");
    expect_reply(path, "{\"command\": \"bans\"}\r\n", "{\"ok\": true, \"result\": []}\n");
    host_stop(&host);
}
END_TEST

START_TEST(a_removed_record_leaves_the_live_board_too)
{
    Host host = host_start(ARGV("--data", "data", "--course", map_file("dash.tmj", MAP_DASH)));
    scratch_write("run.jsonl", SCRIPT_RUN_RIGHT);
    for (int i = 0; i < 2; i++) {
        expect(0, "runs",
               ARGV("hawser-cli", "bot", host.address, "--room", "practice", "--runs", "1",
                    "--inputs", "run.jsonl"));
        process_await_log(host.process, "saved course=", 60);
        expect(0, "dash", ADMIN("records"));
        expect(0, "dash", ADMIN("remove-record", i == 0 ? "1" : "2"));
        expect(0, "none", ADMIN("records"));
    }
    host_stop(&host);
}
END_TEST

START_TEST(an_opened_server_lets_visitors_watch_its_player_until_it_is_closed)
{
    Outcome seen = process_run(ARGV(HAWSER_SOURCE_DIR "/tests/e2e/spectators.sh", HAWSER_BIN_DIR));
    ck_assert_msg(seen.status == 0, "%.1000s %.1000s", seen.out, seen.err);
    ASSERT_MENTIONS(seen.out, "has not been opened to spectators\nopen: 0.0.0.0:7390\n");
    ASSERT_MENTIONS(seen.out, "player: hawser-cli: 10.77.0.1:7390: this game is open only to");
    ASSERT_MENTIONS(seen.out, "while open: #1 host in practice; #2 visitor in practice; \n");
    ASSERT_MENTIONS(seen.out, "the host closed the game to spectators\nclosed: 127.0.0.1:7390\n");
    ASSERT_MENTIONS(seen.out, "after: #1 host in practice; .");
    outcome_destroy(&seen);
}
END_TEST

RUN_TESTS("admin", a_ban_drops_the_player_and_outlives_a_crash,
          servers_share_a_folder_and_a_long_path_stops_none,
          idle_callers_and_bad_requests_hold_nobody_up, a_removed_record_leaves_the_live_board_too,
          an_opened_server_lets_visitors_watch_its_player_until_it_is_closed)
