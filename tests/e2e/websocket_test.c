/* The game over WebSocket, against the real server on loopback. */
#include "client/net/session.h"
#include "client/net/session_internal.h"
#include "protocol/transport/native/socket_address.h"
#include "server/event_loop.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { URL_SIZE = 64, RELAYS_MAX = 16 };

static Address http_address;
static char http[ADDRESS_TEXT_SIZE], url[URL_SIZE];

static int bind_free_port(Address *address)
{
    socklen_t size;
    SocketAddress name = socket_address_of(address_loopback(0), &size);
    const int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    ck_assert_int_ge(holder, 0);
    ck_assert(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
              bind(holder, &name.any, size) == 0 && getsockname(holder, &name.any, &size) == 0);
    *address = socket_address_read(&name.any);
    return holder;
}

/* The socket stays bound for the whole test, so that no other takes the port. */
static const char *reserve_http(void)
{
    bind_free_port(&http_address);
    snprintf(url, sizeof url, "ws://%s/ws", address_text(http, http_address));
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    map_file("dash.tmj", MAP_DASH);
    return http;
}

#define HOST_WITH(...) host_start(ARGV("--course", "dash.tmj", "--http", __VA_ARGS__))

/* A reverse proxy that serves the game under /pier/, and says that each player is at `player`. */
static struct {
    const char *player;
    char url[URL_SIZE];
    int door;
    int ends[RELAYS_MAX][2]; /* the player's and the server's; 0 if there is none */
} proxy;

static void proxy_open(const char *player)
{
    Address address;
    proxy.player = player;
    proxy.door = bind_free_port(&address);
    ck_assert_int_eq(listen(proxy.door, RELAYS_MAX), 0);
    snprintf(proxy.url, sizeof proxy.url, "ws://127.0.0.1:%u/pier/ws", address.port);
}

static void proxy_cut(int ends[2])
{
    for (int side = 0; side < 2 && ends[side] > 0; side++)
        close(ends[side]);
    ends[0] = ends[1] = 0;
}

static void proxy_relay(int ends[2], int from)
{
    static const char line[] = "GET /pier/ws HTTP/1.1\r\n";
    char bytes[8192] = "";
    const ssize_t size = recv(ends[from], bytes, sizeof bytes - 1, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN))
        proxy_cut(ends);
    else if (from == 0 && strncmp(bytes, line, strlen(line)) == 0)
        dprintf(ends[1],
                "GET /ws HTTP/1.1\r\nX-Forwarded-For: 192.0.2.99\r\n"
                "x-forwarded-for: %s\r\n%s",
                proxy.player, bytes + strlen(line));
    else if (size > 0)
        send(ends[!from], bytes, (size_t)size, MSG_NOSIGNAL);
}

static void proxy_accept(int ends[2])
{
    socklen_t size;
    const SocketAddress name = socket_address_of(http_address, &size);
    const int player = accept(proxy.door, NULL, NULL);
    if (player < 0)
        return;
    ends[0] = player;
    ends[1] = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(ends[1] > 0 && connect(ends[1], &name.any, size) == 0);
}

static void proxy_pump(void)
{
    for (int i = 0; proxy.door && i < RELAYS_MAX; i++) {
        if (!proxy.ends[i][0])
            proxy_accept(proxy.ends[i]);
        for (int from = 0; from < 2 && proxy.ends[i][0]; from++)
            proxy_relay(proxy.ends[i], from);
    }
}

static Session *watch(const char *address, const char *name, double now)
{
    Error error;
    Session *session =
        session_create(&(SessionConfig){address, "practice", name, .spectator = true}, now, &error);
    ck_assert_msg(session, "%s", error.text);
    return session;
}

#define AWAIT(session, condition)                                               \
    for (const double since = clock_seconds();                                  \
         proxy_pump(), session_update(session, clock_seconds()), !(condition);) \
    keep_awaiting(since, #condition)

/* Returns once it has joined or failed. */
static Session *visit(const char *address, const char *name)
{
    Session *session = watch(address, name, clock_seconds());
    AWAIT(session, session_status(session)->state != SESSION_CONNECTING);
    return session;
}

static void assert_refused(const char *address, const char *words)
{
    Session *session = visit(address, "Refused");
    ASSERT_MENTIONS(session_status(session)->failure.text, words);
    session_destroy(session);
}

START_TEST(a_racer_gets_the_offline_result_and_a_spectator_on_udp_sees_it)
{
    Host host = HOST_WITH(reserve_http());
    Outcome sim = process_run(ARGV("hawser-cli", "sim", "dash.tmj", "--inputs", "dash.jsonl"));
    Process *spectator = process_start(
        ARGV("hawser-cli", "bot", host.address, "--room", "practice", "--spectate", "--runs", "1"));
    process_await_log(host.process, "watch room=practice", PATIENCE);
    Outcome racer = process_run(ARGV("hawser-cli", "bot", url, "--name", "Ada", "--room",
                                     "practice", "--inputs", "dash.jsonl", "--runs", "1"));
    Outcome seen = process_wait(spectator, PATIENCE);
    assert_run_matches(&racer, 0, &sim);
    assert_run_matches(&seen, 0, &sim);
    process_await_log(host.process, "name=Ada: left", PATIENCE);
    host_stop(&host);
    outcome_destroy(&seen);
    outcome_destroy(&racer);
    outcome_destroy(&sim);
}
END_TEST

START_TEST(players_use_up_none_of_the_http_servers_connections)
{
    enum { CROWD = 300 };
    Host host = HOST_WITH(reserve_http(), "--max-clients", "300", "--max-per-address", "300");
    Session *crowd[CROWD];
    for (int joined = 0; joined < CROWD; joined += 20) {
        for (int i = joined; i < joined + 20; i++) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "fan %d", i);
            crowd[i] = watch(url, name, clock_seconds());
        }
        int waiting = 1;
        for (const double since = clock_seconds(); waiting > 0; keep_awaiting(since, "the joins")) {
            waiting = 0;
            for (int i = 0; i < joined + 20; i++) {
                session_update(crowd[i], clock_seconds());
                const SessionStatus *status = session_status(crowd[i]);
                ck_assert_msg(status->state != SESSION_FAILED, "%s", status->failure.text);
                waiting += status->state != SESSION_JOINED;
            }
        }
    }
    Outcome status = process_run(ARGV("hawser-cli", "status", url, "--seconds", "60"));
    ck_assert_str_eq(outcome_text(&status, "name"), "Hawser");
    ck_assert(!process_take_log(host.process, "leave room"));
    for (int i = 0; i < CROWD; i++)
        session_destroy(crowd[i]);
    host_stop(&host);
    outcome_destroy(&status);
}
END_TEST

START_TEST(behind_a_trusted_proxy_limits_and_bans_go_by_the_player)
{
    Host host = HOST_WITH(reserve_http(), "--websocket", "open", "--trusted-proxy", "127.0.0.1",
                          "--max-per-address", "1");
    proxy_open("198.51.100.1");
    Session *first = visit(proxy.url, "Ada");
    process_await_log(host.process, "watch room=practice address=198.51.100.1:0", PATIENCE);
    assert_refused(proxy.url, "at most 1 clients from one address");

    Outcome ban = process_run(ARGV("hawser-cli", "admin", "ban", "198.51.100.2"));
    ck_assert_msg(ban.status == 0, "%s", ban.err);
    proxy.player = "198.51.100.2";
    assert_refused(proxy.url, "banned");
    proxy.player = "198.51.100.3";
    Session *second = visit(proxy.url, "Ben");
    ck_assert_int_eq(session_status(second)->state, SESSION_JOINED);
    session_destroy(first);
    session_destroy(second);
    host_stop(&host);
    outcome_destroy(&ban);
}
END_TEST

START_TEST(a_proxy_does_not_open_a_private_game)
{
    Host host = HOST_WITH(reserve_http(), "--trusted-proxy", "127.0.0.1");
    proxy_open("198.51.100.1");
    assert_refused(proxy.url, "--websocket open");
    host_stop(&host);
}
END_TEST

START_TEST(a_cut_connection_resumes_and_an_unnamed_proxy_is_not_believed)
{
    Host host = HOST_WITH(reserve_http(), "--websocket", "open");
    proxy_open("198.51.100.1");
    Session *session = visit(proxy.url, "Ada");
    process_await_log(host.process, "watch room=practice address=127.0.0.1:", PATIENCE);
    for (int i = 0; i < RELAYS_MAX; i++)
        proxy_cut(proxy.ends[i]);
    process_await_log(host.process, "away room=practice name=Ada", PATIENCE);
    const uint32_t before = session_status(session)->stats.reconnections;
    AWAIT(session, session_status(session)->stats.reconnections > before);
    ck_assert(!process_take_log(host.process, "leave room"));
    session_destroy(session);
    host_stop(&host);
}
END_TEST

START_TEST(a_client_rejoins_a_server_that_crashed_and_notices_a_new_key)
{
    Host host = HOST_WITH(reserve_http(), "--data", "first");
    Session *session = visit(url, "Ada");
    ck_assert_str_eq(session_status(session)->warning.text, "");
    process_signal(host.process, SIGKILL);
    Outcome crash = process_wait(host.process, PATIENCE);
    AWAIT(session, session_status(session)->silence > 0);
    host = HOST_WITH(http, "--data", "second");
    AWAIT(session, session_status(session)->stats.reconnections > 0);
    AWAIT(session, strstr(session_status(session)->warning.text, "has changed"));
    session_destroy(session);
    host_stop(&host);
    outcome_destroy(&crash);
}
END_TEST

typedef struct {
    EventLoop *loop;
    Session *session;
    double now, since;
    bool joined;
} PausedGame;

static void play_while_paused(void *context)
{
    PausedGame *game = context;
    session_update(game->session, game->now);
    game->joined |= game->session->connection.welcomed;
    if (game->joined)
        event_loop_stop(game->loop, "it has joined");
    keep_awaiting(game->since, "the welcome");
}

START_TEST(a_visitor_is_welcomed_while_the_game_is_paused)
{
    Config config = {.settings = server_settings_default()};
    config.settings.bind = "127.0.0.1";
    config.settings.port = 0;
    config.settings.http = reserve_http();
    GameClock clock = {0};
    game_clock_set_paused(&clock, true, clock_seconds());
    uv_loop_t uv;
    uv_loop_init(&uv);
    PausedGame game = {.session = watch(url, "Ada", 1), .now = 1, .since = clock_seconds()};
    Error error;
    game.loop = event_loop_create(
        &(EventLoopDef){&uv, &config, &clock, .on_wake = play_while_paused, .context = &game},
        &error);
    ck_assert_msg(game.loop, "%s", error.text);
    event_loop_run(game.loop);
    ck_assert(game.joined);
    session_destroy(game.session);
    ck_assert(event_loop_destroy(game.loop, &error));
    uv_loop_close(&uv);
}
END_TEST

START_TEST(who_is_admitted_follows_bind_admin_open_and_reloads)
{
    Outcome seen = process_run(ARGV(HAWSER_SOURCE_DIR "/tests/e2e/websocket.sh", HAWSER_BIN_DIR));
    ck_assert_msg(seen.status == 0, "%.1000s %.1000s", seen.out, seen.err);
    const char *const lines[] = {
        "own IPv4: {\"address\": \"127.0.0.1:8080\"",
        "own IPv6: {\"address\": \"[::1]:8080\"",
        "private IPv4: hawser-cli: ws://10.77.0.1:8080/ws: this server's game is private",
        "private IPv6: hawser-cli: ws://six.test:8080/ws: this server's game is private",
        "opened: {",
        "player: hawser-cli: ws://10.77.0.1:8080/ws: this game is open only to spectators",
        "closed: hawser-cli: ws://10.77.0.1:8080/ws: this server's game is private",
        "IPv6 name: {\"address\": \"[fd77::1]:8080\"",
        "name with a dead address: {\"address\": \"10.77.0.1:8080\"",
        "off: hawser-cli: ws://127.0.0.1:8080/ws: this server's host has turned off",
        NULL};
    for (size_t i = 0; lines[i]; i++)
        ASSERT_MENTIONS(seen.out, lines[i]);
    outcome_destroy(&seen);
}
END_TEST

START_TEST(what_cannot_work_is_refused_in_words)
{
    reserve_http();
    assert_fails(ARGV("hawser-cli", "status", url, "--seconds", "0.1"), 1, "with --http");
    assert_fails(ARGV("hawser-cli", "watch", "wss://127.0.0.1:1/ws"), 1, "only a browser");
    assert_fails(ARGV("hawser-cli", "bot", url, "--bad-link", "loss=5"), 1, "--bad-link");
    assert_fails(ARGV("hawser-server", "--websocket", "yes"), 2, "auto");
    assert_fails(ARGV("hawser-server", "--trusted-proxy", "nginx"), 2, "\"nginx\"");
    Host host = HOST_WITH(http);
    char wrong[URL_SIZE + 1];
    snprintf(wrong, sizeof wrong, "%sx", url);
    assert_fails(ARGV("hawser-cli", "watch", wrong), 1, "404");
    host_stop(&host);
}
END_TEST

RUN_TESTS("websocket", a_racer_gets_the_offline_result_and_a_spectator_on_udp_sees_it,
          players_use_up_none_of_the_http_servers_connections,
          behind_a_trusted_proxy_limits_and_bans_go_by_the_player,
          a_proxy_does_not_open_a_private_game,
          a_cut_connection_resumes_and_an_unnamed_proxy_is_not_believed,
          a_client_rejoins_a_server_that_crashed_and_notices_a_new_key,
          a_visitor_is_welcomed_while_the_game_is_paused,
          who_is_admitted_follows_bind_admin_open_and_reloads, what_cannot_work_is_refused_in_words)
