/* What the transport does with datagrams and messages that cannot be delivered. */
#include "protocol/transport/enet/enet_transport.h"
#include "protocol/transport/enet/fragment_filter.h"
#include "server/replication/client_view.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <enet/enet.h>
#include <string.h>

START_TEST(a_fragment_is_found_behind_any_commands_but_not_within_their_data)
{
    /* A header with a time, a ping, and a reliable and an unsequenced packet of 2 bytes each. */
    uint8_t bytes[64] = {0x80, 0, 8,  8, 5, 0, 0, 0, 6, 0, 0, 0,  0,
                         2,    8, 12, 9, 0, 0, 0, 0, 0, 0, 2, 12, 8};
    const size_t end = 26;
    for (size_t size = 0; size <= end; size++)
        ck_assert(!fragments_present((ByteSpan){bytes, size}));
    for (unsigned command = 0; command < 256; command++) {
        bytes[end] = (uint8_t)command;
        ck_assert_int_eq(fragments_present((ByteSpan){bytes, sizeof bytes}),
                         command % 16 == 8 || command % 16 == 12);
    }
    ck_assert(fragments_present((ByteSpan){(const uint8_t[]){0, 0, 12}, 3}));
}
END_TEST

START_TEST(neither_end_takes_a_fragmented_packet)
{
    uint64_t rejected[REJECT_COUNT] = {0};
    Error error;
    Transport *server = enet_transport_listen(address_loopback(0), 1, rejected, &error);
    Transport *ends[] = {
        server, enet_transport_connect(transport_address(server), &(NetworkConditions){0}, &error)};
    static const uint8_t zeros[2 * TRANSPORT_MTU];
    size_t received[2] = {0};
    for (int step = 0; step < 200; step++) {
        const int end = step % 2;
        for (TransportEvent event; transport_poll(ends[end], 1 + step * 0.01, &event);) {
            received[end] += event.bytes.size;
            if (event.kind != TRANSPORT_CONNECTED)
                continue;
            transport_send(ends[end], 0, CHANNEL_CONTROL,
                           (ByteSpan){zeros, MESSAGE_MAX + CIPHER_RESERVE});
            transport_send(ends[end], 0, CHANNEL_BULK, (ByteSpan){zeros, sizeof zeros});
        }
        transport_flush(ends[end]);
    }
    ck_assert_uint_eq(received[0], MESSAGE_MAX + CIPHER_RESERVE);
    ck_assert_uint_eq(received[1], MESSAGE_MAX + CIPHER_RESERVE);
    ck_assert_uint_gt(rejected[REJECT_FRAGMENT], 0);
    transport_destroy(ends[1]);
    transport_destroy(server);
}
END_TEST

START_TEST(a_message_with_a_field_out_of_range_costs_only_itself)
{
    World *world = world_create(world_settings("girders"));
    const Guest *guest = world_watch(world, "practice", "");
    RUN_UNTIL(world, 2, guest->session->course);
    PeerChannel *peer_channel = &world->server->clients[0].peer_channel;
    peer_channel_send(peer_channel, &(Message){MESSAGE_RESULT, .result.who.slot = NO_SLOT + 1});
    peer_channel_send(peer_channel,
                      &(Message){MESSAGE_CHAT, .chat = {.sender = SENDER_SERVER, .text = "next"}});
    RUN_UNTIL(world, 1, strcmp(guest->chat.text, "next") == 0);
    ck_assert_uint_eq(world->server->rejected[REJECT_UNENCODABLE], 1);
    ck_assert_int_eq(guest->result_count, 0);
    world_destroy(world);
}
END_TEST

static bool is_small(void *limit, int from, int to, const uint8_t *bytes, size_t size)
{
    (void)from, (void)to, (void)bytes;
    return size <= *(size_t *)limit;
}

START_TEST(a_course_that_cannot_pass_a_narrow_path_ends_the_session_in_words)
{
    char pegs[8000] = "";
    char json[9000];
    for (int i = 0; i < 100; i++) {
        char peg[80];
        text_format(peg, sizeof peg, "{'class':'solid','x':%d,'y':-400,'width':3,'height':3}",
                    7 * i);
        text_append(pegs, sizeof pegs, ",", peg);
    }
    text_format(json, sizeof json, MAP_WITH("", MAP_LAYER("%s")), pegs);
    World *world = world_create(world_settings(map_file("pegs.tmj", json)));
    network_tap(is_small, &(size_t){1000});
    const Guest *guest = world_play(world, "practice", NULL, "rtt=40");
    RUN_UNTIL(world, 15, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, "drop large datagrams");
    world_destroy(world);
}
END_TEST

START_TEST(play_goes_on_without_a_ghost_that_cannot_pass)
{
    ServerSettings settings = world_settings("girders");
    settings.data = "data";
    World *world = world_create(settings);
    const Guest *guest = world_play(world, "practice", world_route(world, SKILL_ACE), "");
    RUN_UNTIL(world, 60, guest->status->board.own_ms > 0);
    network_tap(is_small, &(size_t){400});
    for (int i = 0; i < 45 * WORLD_HZ; i++) {
        ck_assert_ptr_null(session_replay(guest->session, DOWNLOAD_BEST));
        world_step(world);
    }
    ck_assert_int_eq(guest->status->state, SESSION_JOINED);
    ck_assert_uint_eq(guest->status->stats.reconnections, 1);
    ASSERT_MENTIONS(guest->chat.text, "drop large datagrams");
    world_destroy(world);
}
END_TEST

START_TEST(a_large_message_that_stalls_every_connection_ends_the_session_in_words)
{
    static const uint8_t piece[1000];
    World *world = world_create(world_settings("girders"));
    network_tap(is_small, &(size_t){1000});
    const Guest *guest = world_watch(world, "practice", "");
    RUN_UNTIL(world, 2, guest->session->course);
    for (uint32_t resumed = 1; resumed <= 3; resumed++) {
        world_run(world, 0.2);
        peer_channel_send(
            world_view(world, guest)->peer_channel,
            &(Message){MESSAGE_DOWNLOAD_CHUNK,
                       .chunk = {.total = sizeof piece, .piece = {piece, sizeof piece}}});
        RUN_UNTIL(world, 15, guest->status->stats.reconnections == resumed);
    }
    ck_assert_int_eq(guest->status->state, SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, "keeps stalling");
    world_destroy(world);
}
END_TEST

RUN_TESTS("path", a_fragment_is_found_behind_any_commands_but_not_within_their_data,
          neither_end_takes_a_fragmented_packet,
          a_message_with_a_field_out_of_range_costs_only_itself,
          a_course_that_cannot_pass_a_narrow_path_ends_the_session_in_words,
          a_large_message_that_stalls_every_connection_ends_the_session_in_words,
          play_goes_on_without_a_ghost_that_cannot_pass)
