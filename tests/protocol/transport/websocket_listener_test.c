/* The server's WebSocket transport over real TCP on loopback, with a clock that the test moves. */
#include "protocol/transport/native/socket_address.h"
#include "protocol/transport/native/websocket_listener.h"
#include "protocol/transport/native/websocket_stream.h"
#include "shared/platform/clock.h"
#include "tests/support/mention.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <unistd.h>

enum { PEERS = 3, PACKET_SIZE = 1000 };

static Transport *listener;
static uint64_t rejected[REJECT_COUNT];
static double now = 1;
static int events[TRANSPORT_DISCONNECTED + 1];
static TransportEvent last;
static TransportTotals client_totals;
static const uint8_t packet[PACKET_SIZE];

static void serve(void)
{
    for (TransportEvent event; transport_poll(listener, now, &event); last = event)
        events[event.kind]++;
    transport_flush(listener);
}

#define AWAIT(condition)                                               \
    for (const double since = clock_seconds(); serve(), !(condition);) \
    keep_awaiting(since, #condition)

/* Returns the client's end, whose small receive buffer soon fills. */
static WebSocketStream arrive(const char *host, WebSocketArrival arrival)
{
    if (!listener)
        listener = websocket_listener_create(PEERS, rejected, &(Error){0});
    socklen_t size;
    SocketAddress name = socket_address_of(address_loopback(0), &size);
    const int door = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(door >= 0 && client >= 0);
    ck_assert(setsockopt(client, SOL_SOCKET, SO_RCVBUF, &(int){4096}, sizeof(int)) == 0);
    ck_assert(bind(door, &name.any, size) == 0 && listen(door, 1) == 0 &&
              getsockname(door, &name.any, &size) == 0 && connect(client, &name.any, size) == 0);
    arrival.socket = accept(door, NULL, NULL);
    ck_assert(arrival.socket >= 0 && fcntl(arrival.socket, F_SETFL, O_NONBLOCK) == 0 &&
              fcntl(client, F_SETFL, O_NONBLOCK) == 0);
    close(door);
    ck_assert(address_parse_host(host, &arrival.address));
    websocket_listener_hand_over(listener, &arrival);
    serve();
    return websocket_stream_open(client, WEBSOCKET_CLIENT, &client_totals, now);
}

static WebSocketStream arrive_plainly(const char *host)
{
    return arrive(host, (WebSocketArrival){0});
}

/* Adds what has come to `counts`, by channel, and answers pings. */
static const int *receive(WebSocketStream *client, int counts[CHANNEL_COUNT])
{
    for (bool more = true; more;) {
        more = websocket_stream_read(client, now);
        for (ByteSpan message; websocket_framer_next(client->framer, &message);)
            counts[message.bytes[0]]++;
    }
    websocket_stream_flush(client);
    return counts;
}

static bool has_ended(WebSocketStream *client)
{
    receive(client, (int[CHANNEL_COUNT]){0});
    return websocket_stream_has_ended(client);
}

static void assert_turned_away(WebSocketStream client, const char *words)
{
    AWAIT(has_ended(&client));
    ASSERT_MENTIONS(websocket_framer_end(client.framer)->reason, words);
    websocket_stream_abort(&client);
}

static void send_to_first(Channel channel)
{
    transport_send(listener, 0, channel, (ByteSpan){packet, sizeof packet});
}

START_TEST(a_reader_who_stalls_loses_snapshots_but_no_reliable_message)
{
    WebSocketStream client = arrive_plainly("192.0.2.1");
    for (int tick = 0; tick < 5000; tick++) {
        send_to_first(CHANNEL_LIVE);
        serve();
        ck_assert_uint_lt(transport_backlog(listener, 0), 10 << 10);
    }
    send_to_first(CHANNEL_CONTROL);
    int counts[CHANNEL_COUNT] = {0};
    AWAIT(receive(&client, counts)[CHANNEL_CONTROL] == 1);
    /* All that both kernels held, of 5 MB. */
    const int stale = counts[CHANNEL_LIVE];
    ck_assert_int_lt(stale, 32);
    AWAIT((send_to_first(CHANNEL_LIVE), receive(&client, counts)[CHANNEL_LIVE] > stale));
    websocket_stream_abort(&client);
    transport_destroy(listener);
}
END_TEST

START_TEST(a_download_counts_as_backlog_and_a_snapshot_overtakes_it)
{
    enum { CHUNKS = 200 };
    WebSocketStream client = arrive_plainly("192.0.2.1");
    for (int i = 0; i < CHUNKS; i++)
        send_to_first(CHANNEL_BULK);
    serve();
    ck_assert_uint_gt(transport_backlog(listener, 0), (size_t)(CHUNKS - 32) * PACKET_SIZE);
    send_to_first(CHANNEL_LIVE);
    int counts[CHANNEL_COUNT] = {0};
    AWAIT(receive(&client, counts)[CHANNEL_LIVE] == 1);
    ck_assert_int_lt(counts[CHANNEL_BULK], CHUNKS / 2);

    transport_close(listener, 0);
    AWAIT((receive(&client, counts), events[TRANSPORT_DISCONNECTED] == 1));
    ck_assert_int_eq(counts[CHANNEL_BULK], CHUNKS);
    ck_assert(!last.timed_out && !websocket_stream_timed_out(&client));
    websocket_stream_abort(&client);
    transport_destroy(listener);
}
END_TEST

START_TEST(a_peer_that_only_answers_pings_stays_and_a_silent_one_times_out)
{
    WebSocketStream hidden_tab = arrive_plainly("192.0.2.1"), dead = arrive_plainly("192.0.2.2");
    for (int round = 1; round <= 10; round++) {
        now += 3;
        const uint64_t heard = transport_totals(listener).received_bytes;
        AWAIT(!has_ended(&hidden_tab) && transport_totals(listener).received_bytes > heard);
        ck_assert_uint_eq(transport_peers_held(listener),
                          3 * round > TRANSPORT_TIMEOUT_SECONDS ? 1 : 2);
    }
    ck_assert(last.kind == TRANSPORT_DISCONNECTED && last.peer == 1 && last.timed_out);
    AWAIT(has_ended(&dead));
    websocket_stream_abort(&hidden_tab);
    websocket_stream_abort(&dead);
    transport_destroy(listener);
}
END_TEST

START_TEST(a_close_frame_is_a_leave_and_any_other_end_is_a_timeout)
{
    WebSocketStream client = arrive_plainly("192.0.2.1");
    websocket_stream_send(&client, CHANNEL_CONTROL, (ByteSpan){packet, 1});
    websocket_stream_close(&client);
    websocket_stream_finish(&client);
    AWAIT(events[TRANSPORT_DISCONNECTED] == 1);
    ck_assert(events[TRANSPORT_RECEIVED] == 1 && !last.timed_out);

    client = arrive_plainly("192.0.2.1");
    websocket_stream_finish(&client);
    AWAIT(events[TRANSPORT_DISCONNECTED] == 2);
    ck_assert(last.timed_out);

    client = arrive_plainly("192.0.2.1");
    ck_assert_int_eq(write(client.socket, "\x81\x81\0\0\0\0x", 7), 7);
    assert_turned_away(client, "only binary");
    ck_assert(last.timed_out && rejected[REJECT_MALFORMED] == 1);

    client = arrive_plainly("192.0.2.1");
    transport_drop(listener, 0);
    AWAIT(has_ended(&client));
    ck_assert(websocket_stream_timed_out(&client) && events[TRANSPORT_DISCONNECTED] == 3);
    websocket_stream_abort(&client);
    transport_destroy(listener);
}
END_TEST

START_TEST(a_frame_that_came_with_the_request_is_not_lost)
{
    WebSocketStream client =
        arrive("192.0.2.1", (WebSocketArrival){.early_size = 7, .early = {0x82, 0x81, [6] = 2}});
    ck_assert(last.kind == TRANSPORT_RECEIVED && last.channel == CHANNEL_BULK);
    websocket_stream_abort(&client);
    transport_destroy(listener);
}
END_TEST

START_TEST(arrivals_past_a_limit_or_under_old_rules_are_told_why)
{
    WebSocketStream first = arrive_plainly("2001:db8::1");
    transport_configure(listener, &(ServerInfo){0}, 1);
    assert_turned_away(arrive_plainly("2001:db8::2"), "too many connections");
    ck_assert_uint_eq(rejected[REJECT_CROWDED], 1);
    const WebSocketArrival current = {.epoch = websocket_listener_next_epoch(listener)};
    assert_turned_away(arrive_plainly("192.0.2.1"), "settings have just changed");
    WebSocketStream second = arrive("192.0.2.1", current), third = arrive("192.0.2.2", current);
    assert_turned_away(arrive("192.0.2.3", current), "no connection free");
    ck_assert_int_eq(events[TRANSPORT_CONNECTED], PEERS);
    websocket_stream_abort(&first);
    websocket_stream_abort(&second);
    websocket_stream_abort(&third);
    transport_destroy(listener);
}
END_TEST

RUN_TESTS("websocket listener", a_reader_who_stalls_loses_snapshots_but_no_reliable_message,
          a_download_counts_as_backlog_and_a_snapshot_overtakes_it,
          a_peer_that_only_answers_pings_stays_and_a_silent_one_times_out,
          a_close_frame_is_a_leave_and_any_other_end_is_a_timeout,
          a_frame_that_came_with_the_request_is_not_lost,
          arrivals_past_a_limit_or_under_old_rules_are_told_why)
