#include "protocol/transport/fetcher.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char text[1 << 16];
    const char *body;
    size_t size; /* of the body */
} Response;

static uint16_t port;

static Host host_web(void)
{
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    /* Finds a free port, since a process's log cannot be read until it ends. */
    struct sockaddr_in name = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof name;
    const int holder = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_ge(holder, 0);
    ck_assert_int_eq(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    ck_assert_int_eq(bind(holder, (struct sockaddr *)&name, size), 0);
    ck_assert_int_eq(getsockname(holder, (struct sockaddr *)&name, &size), 0);
    port = ntohs(name.sin_port);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    const Host host =
        host_start(ARGV("--data", "data", "--course", map_file("dash.tmj", MAP_DASH), "--http",
                        address, "--web-root", "web", "--public-url", "HTTPS://example.org/game"));
    close(holder);
    return host;
}

static int send_text(const char *text)
{
    const struct sockaddr_in name = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_ge(connection, 0);
    ck_assert_int_eq(connect(connection, (const struct sockaddr *)&name, sizeof name), 0);
    ck_assert_int_gt(write(connection, text, strlen(text)), 0);
    return connection;
}

/* Valid until the next call. */
static const Response *ask_with(const char *request, const char *headers, int code)
{
    static Response response;
    char line[256];
    snprintf(line, sizeof line, "%s HTTP/1.0\r\n%s\r\n", request, headers);
    FILE *file = fdopen(send_text(line), "r");
    ck_assert_ptr_nonnull(file);
    const size_t size = fread(response.text, 1, sizeof response.text - 1, file);
    fclose(file);
    response.text[size] = '\0';
    const char *gap = strstr(response.text, "\r\n\r\n");
    ck_assert_ptr_nonnull(gap);
    ck_assert_int_eq(strtol(response.text + strlen("HTTP/1.1"), NULL, 10), code);
    ck_assert_ptr_nonnull(strstr(response.text, "X-Content-Type-Options: nosniff"));
    response.body = gap + 4;
    response.size = size - (size_t)(response.body - response.text);
    return &response;
}

static const Response *ask(const char *request, int code)
{
    return ask_with(request, "", code);
}

START_TEST(a_run_finishes_beside_stuck_readers_and_its_download_verifies)
{
    Host host = host_web();
    const int stuck[] = {send_text("GET / HT"), send_text("GET /metrics HTTP/1.0\r\n\r\n")};
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                   "--inputs", "dash.jsonl", "--runs", "1", "--name", "<i>\"&"));
    const char *page = ask("GET /", 200)->body;
    ck_assert(strstr(page, "&#60;i&#62;&#34;&#38;") && !strstr(page, "<i>"));
    const char *link = strstr(strstr(page, "id='boards'"), "courses/");
    ck_assert_ptr_nonnull(link);
    char request[64];
    snprintf(request, sizeof request, "GET /%.40s", link);
    ck_assert_ptr_nonnull(strstr(ask(request, 200)->body, "../replays/1.hawser"));

    const Response *replay = ask("GET /replays/1.hawser", 200);
    Outcome verified = process_run(ARGV(
        "hawser-cli", "verify", scratch_write_bytes("got.hawser", replay->body, replay->size)));
    assert_run_matches(&bot, 0, &verified);
    const char *finishes = "hawser_finishes_total{room=\"practice\"} 1\n";
    for (const double since = clock_seconds(); !strstr(ask("GET /metrics", 200)->body, finishes);)
        keep_awaiting(since, "the finish to be counted");
    ck_assert_ptr_null(strstr(ask("GET /metrics", 200)->body, "hawser_ticks_total 0\n"));
    outcome_destroy(&verified);
    outcome_destroy(&bot);
    host_stop(&host);
    close(stuck[0]);
    close(stuck[1]);
}
END_TEST

START_TEST(it_serves_only_its_own_paths_and_says_when_its_port_is_taken)
{
    Host host = host_web();
    ck_assert_uint_eq(ask("HEAD /", 200)->size, 0);
    ask("POST /", 405);
    ask("GET /replays/../server.key", 404);
    ask("GET /replays/7.hawser", 404);
    const char *lost = ask("GET /courses/00000000000000000000000000000000", 404)->body;
    ck_assert(strstr(lost, "href='../'>Back") && !strstr(lost, "<table"));
    const char *status = ask("GET /status.json", 200)->body;
    ck_assert(strstr(status, "\"course\": \"dash\"") && !strstr(status, "127.0.0.1"));

    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    Outcome second = process_run(ARGV("hawser-server", "--bind", "127.0.0.1", "--port", "0",
                                      "--data", "other", "--http", address));
    ck_assert(second.status == EXIT_FAILURE && strstr(second.err, "already in use"));
    outcome_destroy(&second);
    host_stop(&host);
}
END_TEST

START_TEST(the_games_files_are_served_as_soon_as_they_are_built)
{
    Host host = host_web();
    ASSERT_MENTIONS(ask("GET /play?room=race", 404)->body, "./run web");
    ck_assert(mkdir("web", 0700) == 0 && mkdir("web/assets", 0700) == 0);
    scratch_write("web/play.html", "the page");
    scratch_write("web/assets/game-1.wasm", "plain");
    scratch_write("web/assets/game-1.wasm.gz", "packed");

    const Response *page = ask("GET /watch?room=race", 200);
    ck_assert_str_eq(page->body, "the page");
    ASSERT_MENTIONS(page->text, "Cache-Control: no-cache");
    ASSERT_MENTIONS(page->text, "'wasm-unsafe-eval'");
    ASSERT_MENTIONS(page->text, "ETag: ");
    const char *etag = strstr(page->text, "ETag: ") + strlen("ETag: ");
    char condition[128];
    snprintf(condition, sizeof condition, "If-None-Match: %.*s\r\n", (int)strcspn(etag, "\r"),
             etag);
    ck_assert_uint_eq(ask_with("GET /play", condition, 304)->size, 0);
    scratch_write("web/play.html", "a newer page");
    ck_assert_str_eq(ask_with("GET /play", condition, 200)->body, "a newer page");

    const char *const request = "GET /assets/game-1.wasm";
    const Response *asset = ask_with(request, "Accept-Encoding: br, gzip;q=0.5\r\n", 200);
    ck_assert_str_eq(asset->body, "packed");
    const char *const headers[] = {"Content-Type: application/wasm", "Content-Encoding: gzip",
                                   "Vary: Accept-Encoding", "immutable"};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        ASSERT_MENTIONS(asset->text, headers[i]);
    ck_assert_str_eq(ask_with(request, "Accept-Encoding: gzip;q=0.0, br\r\n", 200)->body, "plain");
    ck_assert_ptr_null(strstr(ask(request, 200)->text, "Content-Encoding"));
    ask("GET /assets/", 404);
    ask("GET /assets/../play.html", 404);
    ask("GET /assets/..%2f..%2fdash.jsonl", 404);
    host_stop(&host);
}
END_TEST

START_TEST(other_sites_can_read_the_api_but_not_the_status)
{
    Host host = host_web();
    const char *const open = "Access-Control-Allow-Origin: *";
    ASSERT_MENTIONS(ask("GET /api/v1/rooms", 200)->text, open);
    ASSERT_MENTIONS(ask("GET /replays/7.hawser", 404)->text, open);
    const char *boards = ask("GET /api/v1/boards?limit=1", 200)->text;
    ASSERT_MENTIONS(boards, open);
    ASSERT_MENTIONS(boards, "Link: <?offset=1&limit=1>; rel=\"next\"");
    ASSERT_MENTIONS(boards, "X-Total-Count: ");
    ck_assert_ptr_null(strstr(ask("GET /status.json", 200)->text, open));
    ASSERT_MENTIONS(ask("GET /search?q=a%22+b", 200)->body, "value='a&#34; b'");
    ASSERT_MENTIONS(ask("GET /", 200)->body, "hawser join example.org:");
    host_stop(&host);
}
END_TEST

START_TEST(watch_follows_a_broadcast_to_the_servers_own_hash)
{
    Host host = host_web();
    char url[32];
    snprintf(url, sizeof url, "http://127.0.0.1:%u", port);
    assert_fails(ARGV("hawser-cli", "watch", url, "--room", "attic"), 1, "\"attic\" is on air");
    Fetcher *fetcher = fetcher_create(); /* without threads, it is done when it has started */
    fetcher_start(fetcher, url, 100);
    ck_assert_int_eq(fetcher_poll(fetcher)->error.code, ERROR_TOO_LARGE);
    fetcher_destroy(fetcher);
    Process *watch = process_start(
        ARGV("hawser-cli", "watch", url, "--room", "practice", "--json", "--runs", "1"));
    ASSERT_MENTIONS(process_read_line(watch, PATIENCE), "\"course\": \"dash\"");
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                   "--inputs", "dash.jsonl", "--runs", "1", "--name", "Ann"));
    Outcome finish = process_wait(watch, PATIENCE);
    ck_assert_int_eq(finish.status, 0);
    ck_assert_str_eq(outcome_text(&finish, "event"), "finish");
    ck_assert_str_eq(outcome_text(&finish, "name"), "Ann");
    assert_run_matches(&bot, 0, &finish);
    outcome_destroy(&bot);
    outcome_destroy(&finish);
    host_stop(&host);
}
END_TEST

RUN_TESTS("web", watch_follows_a_broadcast_to_the_servers_own_hash,
          the_games_files_are_served_as_soon_as_they_are_built,
          other_sites_can_read_the_api_but_not_the_status,
          a_run_finishes_beside_stuck_readers_and_its_download_verifies,
          it_serves_only_its_own_paths_and_says_when_its_port_is_taken)
