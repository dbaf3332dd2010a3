#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[1 << 16];
    const char *body;
    size_t size; /* of the body */
} Response;

static uint16_t port;

static Host host_web(void)
{
    scratch_write("dash.jsonl", "{\"tick\": 0, \"move_x\": 1}\n");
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
    const Host host = host_start(
        ARGV("--data", "data", "--course", map_file("dash.tmj", MAP_DASH), "--http", address));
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
static const Response *ask(const char *request, int code)
{
    static Response response;
    char line[256];
    snprintf(line, sizeof line, "%s HTTP/1.0\r\n\r\n", request);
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

START_TEST(a_run_finishes_beside_stuck_readers_and_its_download_verifies)
{
    Host host = host_web();
    const int stuck[] = {send_text("GET / HT"), send_text("GET /metrics HTTP/1.0\r\n\r\n")};
    Outcome bot = process_run(ARGV("hawser-cli", "bot", host.address, "--room", "practice",
                                   "--inputs", "dash.jsonl", "--runs", "1", "--name", "<i>\"&"));
    const char *page = ask("GET /", 200)->body;
    ck_assert(strstr(page, "&#60;i&#62;&#34;&#38;") && !strstr(page, "<i>"));
    const char *link = strstr(page, "courses/");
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
    ck_assert_ptr_null(
        strstr(ask("GET /courses/00000000000000000000000000000000", 404)->body, "<"));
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

RUN_TESTS("web", a_run_finishes_beside_stuck_readers_and_its_download_verifies,
          it_serves_only_its_own_paths_and_says_when_its_port_is_taken)
