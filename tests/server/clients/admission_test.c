#include "server/clients/chat.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static void assert_refused(World *world, Guest *guest, const char *why)
{
    RUN_UNTIL(world, 10, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, why);
}

START_TEST(each_refusal_reaches_the_player_in_words)
{
    ServerSettings settings = world_settings("girders");
    settings.max_clients = 1;
    World *world = world_create(settings);
    assert_refused(world, world_play(world, "attic", NULL, ""), "race, practice");

    Guest *older = world_play(world, "race", NULL, "");
    older->session->params.version = 0;
    assert_refused(world, older, "protocol version");

    Guest *first = world_play(world, "race", NULL, "");
    RUN_UNTIL(world, 2, first->status->state == SESSION_JOINED);
    assert_refused(world, world_play(world, "race", NULL, "loss=10"), "full");

    Guest *unheard = world_play(world, "race", NULL, "");
    network_cut(unheard->machine, true);
    assert_refused(world, unheard, "no answer");

    server_disconnect_all(world->server);
    assert_refused(world, first, "shutting down");
    world_destroy(world);
}
END_TEST

static void send_bytes(Guest *guest, Channel channel, const uint8_t *bytes, size_t size)
{
    PeerChannel *peer_channel = &guest->session->connection.peer_channel;
    uint8_t encrypted[2 * MESSAGE_MAX];
    transport_send(peer_channel->transport, 0, channel,
                   (ByteSpan){encrypted, packet_encrypt(&peer_channel->cipher, channel,
                                                        (ByteSpan){bytes, size}, encrypted)});
}

START_TEST(bad_packets_are_counted_and_disturb_nobody)
{
    World *world = world_create(world_settings("girders"));
    const InputTrack *route = world_route(world, SKILL_ACE);
    Guest *player = world_play(world, "practice", route, "");
    Guest *faulty = world_watch(world, "practice", "");
    world_run(world, 1);

    static const uint8_t huge[MESSAGE_MAX + 1] = {MESSAGE_INPUTS};
    send_bytes(faulty, CHANNEL_LIVE, huge, sizeof huge);
    send_bytes(faulty, CHANNEL_CONTROL, (const uint8_t[]){0xee, 1, 2}, 3);
    send_bytes(faulty, CHANNEL_LIVE, (const uint8_t[]){MESSAGE_INPUTS, 7}, 2);
    send_bytes(faulty, CHANNEL_LIVE, (const uint8_t[]){MESSAGE_READY, 1}, 2);
    Session *session = faulty->session;
    session_send(session, &(Message){MESSAGE_JOIN, .join = session->params.join});
    session_send(session, &(Message){MESSAGE_WELCOME, .welcome = {.slot = 1}});
    const RunId run = {faulty->status->round.number, world->server->tick};
    session_send(session, &(Message){MESSAGE_INPUTS, .inputs = {.has_run = true, .run = run}});

    RUN_UNTIL(world, 10, player->result_count == 1 && faulty->result_count == 1);
    assert_same_as_offline(player, &player->results[0], route);
    ck_assert_uint_eq(world->server->rejected[REJECT_OVERSIZED], 1);
    ck_assert_uint_eq(world->server->rejected[REJECT_MALFORMED], 1);
    ck_assert_uint_eq(world->server->rejected[REJECT_UNKNOWN_TYPE], 1);
    ck_assert_uint_eq(world->server->rejected[REJECT_OUT_OF_TURN], 4);
    world_destroy(world);
}
END_TEST

START_TEST(a_run_cannot_start_more_than_two_seconds_from_now)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", NULL, "");
    world_run(world, 1);
    const Run *run = world_member(world, player)->run;
    const uint32_t start = run->start;
    const RunId future = {player->status->round.number, world->server->tick + INPUT_WINDOW + 10};
    session_send(player->session,
                 &(Message){MESSAGE_INPUTS, .inputs = {.has_run = true, .run = future}});
    world_run(world, 0.1);
    ck_assert_uint_eq(run->start, start);
    ck_assert_uint_eq(world->server->rejected[REJECT_OUT_OF_TURN], 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_client_passes_over_a_message_of_a_later_release)
{
    World *world = world_create(world_settings("girders"));
    Guest *guest = world_watch(world, "practice", "");
    world_run(world, 1);
    Client *client = &world->server->clients[0];
    static const uint8_t unknown[] = {200, 1, 2, 3};
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        uint8_t encrypted[sizeof unknown + CIPHER_OVERHEAD];
        packet_encrypt(&client->peer_channel.cipher, channel, (ByteSpan){unknown, sizeof unknown},
                       encrypted);
        transport_send(client->peer_channel.transport, client->peer_channel.peer, channel,
                       (ByteSpan){encrypted, sizeof encrypted});
    }
    chat_tell(client, "still here");
    RUN_UNTIL(world, 1, strcmp(guest->chat.text, "still here") == 0);
    RUN_UNTIL(world, 1, guest->status->stats.rejected == CHANNEL_COUNT);
    ck_assert_int_eq(guest->status->state, SESSION_JOINED);
    world_destroy(world);
}
END_TEST

RUN_TESTS("admission", each_refusal_reaches_the_player_in_words,
          bad_packets_are_counted_and_disturb_nobody,
          a_run_cannot_start_more_than_two_seconds_from_now,
          a_client_passes_over_a_message_of_a_later_release)
