/* Real servers on one data folder: their list, a client that follows it, and draining. */
#include "client/net/server_feed.h"
#include "shared/base/text.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <signal.h>

static Host start(const char *name, char site[SERVER_ADDRESS_SIZE])
{
    Host host = host_start(
        ARGV("--data", "data", "--name", name, "--http", "127.0.0.1:0", "--course", "girders"));
    ck_assert_int_eq(
        sscanf(process_read_line(host.process, PATIENCE), "send this link: %255s", site), 1);
    return host;
}

/* The feed's clock runs fast, so that it asks again at once. */
static const ServerList *await_list(ServerFeed *feed, size_t count)
{
    static double now;
    for (const double since = clock_seconds();; keep_awaiting(since, "the list of servers")) {
        const ServerFeedStatus *status = server_feed_update(feed, now += 10);
        if (!status->trouble.text[0] && status->list.count == count)
            return &status->list;
    }
}

static void assert_drained(Host *host)
{
    Outcome outcome = process_wait(host->process, PATIENCE);
    ck_assert_int_eq(outcome.status, 0);
    ASSERT_MENTIONS(outcome.err, "stopping: drained");
    outcome_destroy(&outcome);
}

START_TEST(a_drained_server_leaves_the_list_and_its_clients_go_on_with_the_other)
{
    char east_site[SERVER_ADDRESS_SIZE], west_site[SERVER_ADDRESS_SIZE];
    Host east = start("East", east_site), west = start("West", west_site);
    ServerFeed *feed = server_feed_create(east_site);
    const ServerList *list = await_list(feed, 2);
    ck_assert_str_eq(list->items[0].address, east.address);
    ck_assert_str_eq(list->items[1].name, "West");
    ck_assert_str_eq(list->items[1].address, west.address);
    ck_assert_str_eq(list->items[1].url, west_site);

    Process *watchers[] = {
        process_start(ARGV("hawser-cli", "watch", east.address, "--room", "crane", "--name", "a")),
        process_start(ARGV("hawser-cli", "watch", list->items[0].websocket, "--name", "b"))};
    process_await_log(east.process, "name=a", PATIENCE);
    process_await_log(east.process, "name=b", PATIENCE);
    process_signal(east.process, SIGUSR1);
    assert_drained(&east);
    process_await_log(west.process, "watch room=crane", PATIENCE);
    process_await_log(west.process, "watch room=race", PATIENCE);
    ck_assert_str_eq(await_list(feed, 1)->items[0].name, "West");

    Outcome outcome = process_run(ARGV("hawser-cli", "admin", "drain", "--data", "data"));
    ck_assert_int_eq(outcome.status, 0);
    outcome_destroy(&outcome);
    assert_drained(&west);
    for (size_t i = 0; i < 2; i++) {
        outcome = process_wait(watchers[i], PATIENCE);
        ck_assert_int_eq(outcome.status, 1);
        ASSERT_MENTIONS(outcome.err, "try again later");
        outcome_destroy(&outcome);
    }
    server_feed_destroy(feed);
}
END_TEST

START_TEST(any_link_to_a_site_leads_to_its_list)
{
    static const char *const cases[][2] = {
        {"http://a.test", "http://a.test/api/v1/servers"},
        {"http://play", "http://play/api/v1/servers"},
        {"https://a.test/game/", "https://a.test/game/api/v1/servers"},
        {"http://a.test:7390/play?room=race", "http://a.test:7390/api/v1/servers"},
        {"http://a.test/api/v1/servers", "http://a.test/api/v1/servers"},
        {"http://a.test/ours.json?v=2", "http://a.test/ours.json?v=2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char url[SERVER_ADDRESS_SIZE];
        server_feed_url(url, sizeof url, cases[i][0]);
        ck_assert_str_eq(url, cases[i][1]);
    }
}
END_TEST

static bool parse(ServerList *list, const char *text)
{
    return server_list_parse(list, (ByteSpan){(const uint8_t *)text, strlen(text)}, &(Error){0});
}

START_TEST(a_list_keeps_only_what_is_fit_to_show)
{
    ServerList list = {0};
    ck_assert(parse(&list, "\xEF\xBB\xBF[{\"name\": \"b\", \"address\": \"b:1\", \"clients\": -1,"
                           "\"url\": \"javascript://x\"},\r\n 7, {\"name\": \"no address\"},"
                           "{\"name\": \"two\\nlines\", \"address\": \"c:1\"},"
                           "{\"name\": \"a\", \"address\": \"a:1\", \"url\": \"https://a/\"}]"));
    ck_assert(!parse(&list, "<html>"));
    ck_assert_uint_eq(list.count, 2);
    ck_assert_str_eq(list.items[0].url, "https://a/");
    ck_assert_str_eq(list.items[1].url, "");
    ck_assert_uint_eq(list.items[1].clients, 0);
    server_list_clear(&list);
}
END_TEST

RUN_TESTS("server list", a_drained_server_leaves_the_list_and_its_clients_go_on_with_the_other,
          any_link_to_a_site_leads_to_its_list, a_list_keeps_only_what_is_fit_to_show)
