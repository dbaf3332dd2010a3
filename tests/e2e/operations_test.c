/* A real server whose log, database or data folder is in trouble. */
#include "shared/platform/clock.h"
#include "shared/platform/file_system.h"
#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const char server[] = HAWSER_BIN_DIR "/hawser-server";

#define AWAIT(condition)                                      \
    for (const double since = clock_seconds(); !(condition);) \
    keep_awaiting(since, #condition)

static uint16_t web_port;

/* `redirections` are the shell's. */
static Process *start_server(const char *redirections)
{
    char script[256];
    snprintf(
        script, sizeof script,
        "exec \"$0\" --bind 127.0.0.1 --port 0 --http 127.0.0.1:0 --data data --course \"$1\" %s",
        redirections);
    scratch_write("dash.jsonl", SCRIPT_RUN_RIGHT);
    return process_start(ARGV("sh", "-c", script, server, map_file("dash.tmj", MAP_DASH)));
}

static Host await_server(Process *process)
{
    Host host = {.process = process};
    ck_assert_int_eq(
        sscanf(process_read_line(process, PATIENCE), "listening on %31s", host.address), 1);
    return host;
}

/* Reads on until `text` comes, and leaves that line in `line`. */
static bool log_reaches(FILE *log, const char *text, char line[2048])
{
    clearerr(log);
    while (fgets(line, 2048, log))
        if (strstr(line, text))
            return true;
    return false;
}

static void find_web_port(FILE *log)
{
    char line[2048];
    AWAIT(log_reaches(log, "web pages at", line));
    web_port = (uint16_t)strtol(strrchr(line, ':') + 1, NULL, 10);
}

/* Both ends are ours, so that neither opening waits. */
static int open_fifo(const char *path)
{
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    const int fifo = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    ck_assert_int_ge(fifo, 0);
    return fifo;
}

static int send_to(const void *name, socklen_t size, const char *text)
{
    const int connection = socket(((const struct sockaddr *)name)->sa_family, SOCK_STREAM, 0);
    ck_assert_int_ge(connection, 0);
    ck_assert_int_eq(connect(connection, name, size), 0);
    ck_assert_int_gt(write(connection, text, strlen(text)), 0);
    return connection;
}

/* Valid until the next call. */
static const char *read_reply(int connection)
{
    static char text[1 << 14];
    FILE *file = fdopen(connection, "r");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static const char *get(const char *path)
{
    const struct sockaddr_in name = {
        .sin_family = AF_INET, .sin_port = htons(web_port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    char request[128];
    snprintf(request, sizeof request, "GET %s HTTP/1.0\r\n\r\n", path);
    return read_reply(send_to(&name, sizeof name, request));
}

static void assert_page_mentions(const char *path, const char *text)
{
    const char *page = get(path);
    ck_assert_msg(strstr(page, text), "no \"%s\" in %.2000s", text, page);
}

/* Each refused order is a line of 1 KiB, and together they overflow both the pipe and the queue. */
static void overflow_log(const Host *host)
{
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path, sizeof name.sun_path, "data/admin-%s.sock",
             strchr(host->address, ':') + 1);
    char request[1200];
    snprintf(request, sizeof request, "{\"command\": \"say\", \"text\": \"%01000d\"}\n", 0);
    for (int i = 0; i < 700; i++)
        read_reply(send_to(&name, sizeof name, request));
}

static Outcome succeed(const char *const *argv)
{
    Outcome outcome = process_run(argv);
    ck_assert_msg(outcome.status == 0, "%.1000s", outcome.err);
    return outcome;
}

static void assert_prints(const char *const *argv, const char *text)
{
    Outcome outcome = succeed(argv);
    ASSERT_MENTIONS(outcome.out, text);
    outcome_destroy(&outcome);
}

static Process *start_racer(const Host *host)
{
    return process_start(ARGV("hawser-cli", "bot", host->address, "--room", "practice", "--inputs",
                              "dash.jsonl", "--runs", "1", "--name", "Ada"));
}

static void race(const Host *host)
{
    Outcome racer = process_wait(start_racer(host), PATIENCE);
    ck_assert_msg(racer.status == 0, "%.1000s", racer.err);
    outcome_destroy(&racer);
}

START_TEST(an_unread_log_stops_neither_a_race_nor_sigterm_and_its_losses_are_told)
{
    FILE *log = fdopen(open_fifo("log"), "r");
    Host host = await_server(start_server("2>log"));
    find_web_port(log);
    overflow_log(&host);
    Outcome status = succeed(ARGV("hawser-cli", "admin", "status", "--data", "data", "--json"));
    ck_assert_double_gt(outcome_number(&status, "dropped_log_lines"), 0);
    outcome_destroy(&status);
    race(&host);
    assert_page_mentions("/healthz", " 200 ");
    assert_page_mentions("/healthz", "\nlog lines dropped: ");
    assert_page_mentions("/metrics", "\nhawser_dropped_log_lines_total ");
    ck_assert_ptr_null(strstr(get("/metrics"), "\nhawser_dropped_log_lines_total 0"));

    char line[2048];
    AWAIT(log_reaches(log, "lines dropped", line));
    ck_assert_int_gt(strtol(strstr(line, "log: ") + strlen("log: "), NULL, 10), 0);
    overflow_log(&host);
    host_stop(&host);
    fclose(log);
}
END_TEST

static bool answers_orders(void)
{
    Outcome status = process_run(ARGV("hawser-cli", "admin", "status", "--data", "data"));
    const bool answered = status.status == 0;
    outcome_destroy(&status);
    return answered;
}

START_TEST(it_starts_and_stops_with_both_streams_full)
{
    const int fifo = open_fifo("full");
    while (write(fifo, "x", 1) == 1)
        continue;
    Host host = {.process = start_server(">full 2>full")};
    AWAIT(answers_orders());
    host_stop(&host);
    close(fifo);
}
END_TEST

START_TEST(failing_saves_are_told_of_and_further_signals_lose_none)
{
    FILE *log = fopen(scratch_write("log", ""), "r");
    Host host = await_server(start_server("2>log"));
    find_web_port(log);
    assert_page_mentions("/metrics", "\nhawser_saves_failing 0\n");
    sqlite3 *lock = NULL;
    ck_assert_int_eq(sqlite3_open("data/records.db", &lock), SQLITE_OK);
    sqlite3_busy_timeout(lock, PATIENCE * 1000);
    ck_assert_int_eq(sqlite3_exec(lock, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    Process *racer = start_racer(&host);
    AWAIT(strstr(get("/healthz"), "saves are failing\nrecords waiting: 1\n"));
    assert_page_mentions("/healthz", " 503 ");
    assert_page_mentions("/metrics", "\nhawser_saves_failing 1\n");
    assert_page_mentions("/metrics", "\nhawser_saves_waiting 1\n");
    ck_assert_ptr_null(strstr(get("/status.json"), "records.db"));
    assert_prints(ARGV("hawser-cli", "admin", "status", "--data", "data"), "database is locked");

    process_signal(host.process, SIGTERM);
    char line[2048];
    AWAIT(log_reaches(log, "saving what is left", line));
    process_signal(host.process, SIGINT);
    process_signal(host.process, SIGHUP);
    process_signal(host.process, SIGTERM);
    sqlite3_close(lock);
    Outcome ended = process_wait(host.process, PATIENCE);
    ck_assert_int_eq(ended.status, 0);
    assert_prints(ARGV("hawser-cli", "records", "--data", "data"), "\"Ada\"");
    outcome_destroy(&ended);
    process_signal(racer, SIGKILL);
    ended = process_wait(racer, PATIENCE);
    outcome_destroy(&ended);
    fclose(log);
}
END_TEST

START_TEST(a_backup_through_a_link_is_a_data_folder)
{
    ck_assert(mkdir("private", 0700) == 0 && symlink("private", "data") == 0);
    Host host = await_server(start_server(""));
    race(&host);
    assert_prints(ARGV("hawser-cli", "admin", "ban", "192.0.2.7", "--data", "data"), "192.0.2.7");
    assert_prints(ARGV("hawser-cli", "backup", "--data", "data", "--output", "backups/today"),
                  "{\"records\": 1, \"missing_replays\": 0, \"bans\": 1, \"key\": true, "
                  "\"results\": 0}");
    assert_fails(ARGV("hawser-cli", "backup", "--data", "data"), EXIT_USAGE, "--output");
    host_stop(&host);

    Outcome same = succeed(ARGV("cmp", "data/server.key", "backups/today/server.key"));
    struct stat facts;
    ck_assert(stat("backups/today/server.key", &facts) == 0 && (facts.st_mode & 077) == 0);
    host = host_start(ARGV("--data", "backups/today"));
    assert_prints(ARGV("hawser-cli", "admin", "bans", "--data", "backups/today"), "192.0.2.7");
    Outcome records = succeed(ARGV("hawser-cli", "records", "--data", "backups/today"));
    const char *replay =
        json_string_value(json_object_get(json_array_get(records.json, 0), "replay"));
    ASSERT_MENTIONS(replay, "backups/today/");
    assert_prints(ARGV("hawser-cli", "verify", replay), "time_ms");
    host_stop(&host);
    outcome_destroy(&records);
    outcome_destroy(&same);
}
END_TEST

static long metric(const char *page, const char *name)
{
    char start[64];
    snprintf(start, sizeof start, "\nhawser_%s ", name);
    ASSERT_MENTIONS(page, start);
    return strtol(strstr(page, start) + strlen(start), NULL, 10);
}

/* Those that were neither the first of their pass nor late. */
static long deferred_ticks(void)
{
    const char *page = get("/metrics");
    return metric(page, "ticks_total") - metric(page, "tick_duration_seconds_count") -
           metric(page, "late_ticks_total");
}

START_TEST(deferred_ticks_are_not_late_and_change_no_run)
{
    FILE *log = fdopen(open_fifo("log"), "r");
    Host host = await_server(start_server("--max-per-address 20 2>log"));
    find_web_port(log);
    ck_assert_int_eq(deferred_ticks(), 0);
    Process *crowd =
        process_start(ARGV("hawser-cli", "bot", host.address, "--spectate", "--count", "16"));
    AWAIT(deferred_ticks() > 0);
    Outcome sim = succeed(ARGV("hawser-cli", "sim", "dash.tmj", "--inputs", "dash.jsonl"));
    Outcome racer = process_wait(start_racer(&host), PATIENCE);
    assert_run_matches(&racer, 0, &sim);
    host_stop(&host);
    Outcome watched = process_wait(crowd, PATIENCE);
    fclose(log);
    outcome_destroy(&watched);
    outcome_destroy(&racer);
    outcome_destroy(&sim);
}
END_TEST

RUN_TESTS("operations", deferred_ticks_are_not_late_and_change_no_run,
          an_unread_log_stops_neither_a_race_nor_sigterm_and_its_losses_are_told,
          it_starts_and_stops_with_both_streams_full,
          failing_saves_are_told_of_and_further_signals_lose_none,
          a_backup_through_a_link_is_a_data_folder)
