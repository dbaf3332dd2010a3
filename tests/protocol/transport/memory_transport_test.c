#include "protocol/transport/memory_transport.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static TransportEvent expect(Transport *transport, TransportEventKind kind, PeerId peer)
{
    TransportEvent event;
    ck_assert(transport_poll(transport, 0, &event));
    ck_assert_int_eq(event.kind, kind);
    ck_assert_uint_eq(event.peer, peer);
    return event;
}

static bool is_quiet(Transport *transport)
{
    return !transport_poll(transport, 0, &(TransportEvent){0});
}

static Transport *connect_as(Transport *listener, PeerId peer)
{
    const TransportOpener opener = memory_transport_opener(listener);
    Error error;
    Transport *client = opener.open(opener.context, &error);
    ck_assert_msg(client, "%s", error.text);
    expect(client, TRANSPORT_CONNECTED, 0);
    expect(listener, TRANSPORT_CONNECTED, peer);
    return client;
}

static void send_text(Transport *transport, PeerId peer, Channel channel, const char *text)
{
    transport_send(transport, peer, channel, (ByteSpan){(const uint8_t *)text, strlen(text) + 1});
}

static void expect_text(Transport *transport, PeerId peer, Channel channel, const char *text)
{
    const TransportEvent event = expect(transport, TRANSPORT_RECEIVED, peer);
    ck_assert_int_eq(event.channel, channel);
    ck_assert_str_eq((const char *)event.bytes.bytes, text);
}

START_TEST(what_was_sent_arrives_before_the_close_and_only_at_its_peer)
{
    Transport *listener = memory_transport_listen(2);
    Transport *first = connect_as(listener, 0);
    Transport *second = connect_as(listener, 1);
    send_text(second, 0, CHANNEL_LIVE, "up");
    expect_text(listener, 1, CHANNEL_LIVE, "up");
    send_text(listener, 1, CHANNEL_BULK, "one");
    send_text(listener, 1, CHANNEL_CONTROL, "two");
    ck_assert_uint_eq(transport_backlog(listener, 1), 8);
    expect_text(second, 0, CHANNEL_BULK, "one");
    ck_assert_uint_eq(transport_backlog(listener, 1), 4);
    transport_close(listener, 1);
    expect_text(second, 0, CHANNEL_CONTROL, "two");
    ck_assert(!expect(second, TRANSPORT_DISCONNECTED, 0).timed_out);
    expect(listener, TRANSPORT_DISCONNECTED, 1);
    ck_assert(is_quiet(first));
    ck_assert_uint_eq(transport_peers_held(listener), 1);

    transport_destroy(listener);
    ck_assert(!expect(first, TRANSPORT_DISCONNECTED, 0).timed_out);
    send_text(first, 0, CHANNEL_CONTROL, "to nobody");
    transport_destroy(first);
    transport_destroy(second);
}
END_TEST

START_TEST(a_dropped_peer_is_free_at_once_and_leaves_nothing_for_the_next)
{
    Transport *listener = memory_transport_listen(1);
    Transport *old = connect_as(listener, 0);
    const TransportOpener opener = memory_transport_opener(listener);
    Error error;
    ck_assert_ptr_null(opener.open(opener.context, &error));
    ASSERT_MENTIONS(error.text, "no connection free");

    send_text(old, 0, CHANNEL_CONTROL, "stale");
    transport_drop(listener, 0);
    Transport *next = connect_as(listener, 0);
    ck_assert(expect(old, TRANSPORT_DISCONNECTED, 0).timed_out);
    send_text(old, 0, CHANNEL_CONTROL, "stale");
    transport_destroy(old);
    ck_assert(is_quiet(listener));
    transport_destroy(next);
    transport_destroy(listener);
}
END_TEST

START_TEST(an_end_that_stops_reading_loses_only_unreliable_packets)
{
    static const uint8_t packet[1000];
    Transport *listener = memory_transport_listen(1);
    Transport *client = connect_as(listener, 0);
    for (int i = 0; i < 1000; i++)
        transport_send(listener, 0, CHANNEL_LIVE, (ByteSpan){packet, sizeof packet});
    const size_t backlog = transport_backlog(listener, 0);
    ck_assert_uint_lt(backlog, (size_t)server_settings_default().backlog_kib << 10);
    send_text(listener, 0, CHANNEL_CONTROL, "kept");
    for (size_t i = 0; i < backlog / sizeof packet; i++)
        expect(client, TRANSPORT_RECEIVED, 0);
    expect_text(client, 0, CHANNEL_CONTROL, "kept");
    transport_destroy(client);
    transport_destroy(listener);
}
END_TEST

static Guest *race_in_memory(World *world, const char *room)
{
    Transport *listener = memory_transport_listen(4);
    server_add_transport(world->server, listener);
    const SessionConfig config = {
        .room = room, .own_server = true, .opener = memory_transport_opener(listener)};
    Guest *guest = world_join(world, config, "");
    guest->track = world_route(world, SKILL_ACE);
    return guest;
}

START_TEST(a_whole_heat_is_raced_and_saved_without_a_datagram)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = race_in_memory(world, "race");
    RUN_UNTIL(world, 90,
              player->result_count > 0 && player->results[player->result_count - 1].in_heat);
    assert_same_as_offline(player, &player->results[player->result_count - 1], player->track);
    RUN_UNTIL(world, 2, player->saved_count > 0);
    ck_assert_uint_eq(player->status->stats.corrections, 0);
    ck_assert_uint_eq(network_datagrams(), 0);
    world_leave(player);
    RUN_UNTIL(world, 1, world->server->joined == 0 && server_peers_held(world->server) == 0);
    world_destroy(world);
}
END_TEST

START_TEST(clients_of_two_transports_share_a_room_and_a_lost_one_resumes_its_run)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = race_in_memory(world, "practice");
    const Guest *watcher = world_watch(world, "practice", "rtt=40");
    world_run(world, 1);
    const Client *client = &world->server->clients[0];
    transport_drop(player->session->connection.peer_channel.transport, 0);
    RUN_UNTIL(world, 1, client->state == CLIENT_AWAY);
    RUN_UNTIL(world, 3, client->state == CLIENT_JOINED);
    RUN_UNTIL(world, 20, player->result_count == 1 && watcher->result_count == 1);
    assert_same_as_offline(player, &watcher->results[0], player->track);
    ck_assert_uint_eq(world->server->last_client_id, 2);
    world_destroy(world);
}
END_TEST

RUN_TESTS("memory_transport", what_was_sent_arrives_before_the_close_and_only_at_its_peer,
          a_dropped_peer_is_free_at_once_and_leaves_nothing_for_the_next,
          an_end_that_stops_reading_loses_only_unreliable_packets,
          a_whole_heat_is_raced_and_saved_without_a_datagram,
          clients_of_two_transports_share_a_room_and_a_lost_one_resumes_its_run)
