#include "server/http/http_routes.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/suite.h"

#include <sqlite3.h>
#include <string.h>

static char body[1 << 16];
static RecordStore *store;

static unsigned get(const ServerStats *stats, double now, const char *path)
{
    FILE *file = fmemopen(body, sizeof body, "w");
    ck_assert_ptr_nonnull(file);
    const HttpContext context = {stats, .store = store, .web_root = &(WebRoot){""}, .now = now};
    const HttpReply reply = http_routes_answer(&context, &(HttpRequest){"GET", .path = path}, file);
    fclose(file);
    return reply.code;
}

START_TEST(health_fails_when_ticks_stop_unless_it_rests)
{
    ck_assert_uint_eq(get(&(ServerStats){.posted = 10}, 11, "/healthz"), 200);
    ck_assert_uint_eq(get(&(ServerStats){.posted = 10}, 13, "/healthz"), 503);
    ck_assert_uint_eq(get(&(ServerStats){.posted = 10, .sleeping = true}, 9999, "/healthz"), 200);
}
END_TEST

START_TEST(health_says_that_the_server_is_draining)
{
    ck_assert_uint_eq(get(&(ServerStats){.status = {.draining = true}}, 0, "/healthz"), 503);
    ck_assert_str_eq(body, "draining\n");
}
END_TEST

START_TEST(the_list_of_servers_leaves_out_those_that_have_expired)
{
    store = sqlite_store_open(".", STORE_WRITE, &(Error){0});
    ck_assert_ptr_nonnull(store);
    const StoreEntry entries[] = {
        {"server", "a:1", "{\"name\": \"dead\", \"address\": \"a:1\"}", 1000},
        {"server", "b:1", "{\"name\": \"alive\", \"address\": \"b:1\"}", INT64_MAX}};
    ck_assert(store_put_entries(store, entries, 2, 0, &(Error){0}));
    const ServerStats stats = {.status = {.listing = {"itself", .address = "c:1"}}};
    ck_assert_uint_eq(get(&stats, 0, "/api/v1/servers"), 200);
    ck_assert(strstr(body, "alive") && strstr(body, "itself") && !strstr(body, "dead"));
    store_close(store);
}
END_TEST

START_TEST(buckets_add_up_and_labels_stay_text)
{
    ServerStats stats = {.status = {.rooms = {{.name = "a\"}\\", .finishes = 3}}, .room_count = 1}};
    metrics_count_pass(&stats.metrics, 1, 0, 0, 0.001);
    metrics_count_pass(&stats.metrics, 1, 0, 0, 0.008);
    metrics_count_pass(&stats.metrics, 15, 0, 4, 1);
    get(&stats, 0, "/metrics");
    ck_assert(strstr(body, "{le=\"0.004\"} 1\n") && strstr(body, "{le=\"0.008\"} 2\n"));
    ck_assert(strstr(body, "{le=\"0.25\"} 2\n") && strstr(body, "{le=\"+Inf\"} 3\n"));
    ck_assert(strstr(body, "late_ticks_total 14\n") && strstr(body, "dropped_ticks_total 4\n"));
    ck_assert(strstr(body, "hawser_finishes_total{room=\"a\\\"}\\\\\"} 3\n"));
}
END_TEST

START_TEST(only_pages_and_downloads_wait_for_the_store)
{
    ck_assert(http_routes_read_store("/") && http_routes_read_store("/courses/0") &&
              http_routes_read_store("/replays/1.hawser"));
    ck_assert(!http_routes_read_store("/healthz") && !http_routes_read_store("/metrics") &&
              !http_routes_read_store("/status.json") && !http_routes_read_store("/play") &&
              !http_routes_read_store("/assets/a.js") && !http_routes_read_store("/room-cards") &&
              !http_routes_read_store("/api/v1/rooms"));
}
END_TEST

START_TEST(a_missing_record_is_404_and_a_broken_database_is_503)
{
    Error error;
    store = sqlite_store_open(".", STORE_WRITE, &error);
    ck_assert_msg(store, "%s", error.text);
    ck_assert_uint_eq(get(&(ServerStats){0}, 0, "/replays/1.hawser"), 404);

    sqlite3 *database;
    ck_assert_int_eq(sqlite3_open("records.db", &database), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(database, "DROP TABLE records", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
    ck_assert_uint_eq(get(&(ServerStats){0}, 0, "/replays/1.hawser"), 503);
    store_close(store);
}
END_TEST

RUN_TESTS("http_routes", health_says_that_the_server_is_draining,
          the_list_of_servers_leaves_out_those_that_have_expired,
          a_missing_record_is_404_and_a_broken_database_is_503,
          only_pages_and_downloads_wait_for_the_store, health_fails_when_ticks_stop_unless_it_rests,
          buckets_add_up_and_labels_stay_text)
