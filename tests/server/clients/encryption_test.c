#include "client/net/session_requests.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

START_TEST(replayed_altered_and_unsealed_packets_are_dropped_and_counted)
{
    World *world = world_create(world_settings("girders"));
    const InputTrack *route = world_route(world, SKILL_ACE);
    Guest *player = world_play(world, "practice", route, "");
    world_run(world, 1);

    /* If it were believed, this would restart the run. */
    const RunId run = {player->status->round.number, world->server->tick};
    PeerChannel *peer_channel = &player->session->connection.peer_channel;
    uint8_t plain[MESSAGE_MAX];
    uint8_t encrypted[MESSAGE_MAX];
    ByteSpan message = {
        plain, message_encode(&(Message){MESSAGE_INPUTS, .inputs = {.has_run = true, .run = run}},
                              peer_channel->protocol, plain)};
    transport_send(peer_channel->transport, 0, CHANNEL_LIVE, message);
    transport_send(peer_channel->transport, 0, CHANNEL_CONTROL, message);
    ByteSpan packet = {encrypted,
                       packet_encrypt(&peer_channel->cipher, CHANNEL_LIVE, message, encrypted)};
    encrypted[5] ^= 1;
    transport_send(peer_channel->transport, 0, CHANNEL_LIVE, packet);
    message.size =
        message_encode(&(Message){.type = MESSAGE_INPUTS}, peer_channel->protocol, plain);
    packet.size = packet_encrypt(&peer_channel->cipher, CHANNEL_LIVE, message, encrypted);
    for (int copy = 0; copy < 3; copy++)
        transport_send(peer_channel->transport, 0, CHANNEL_LIVE, packet);

    RUN_UNTIL(world, 10, player->result_count == 1);
    assert_same_as_offline(player, &player->results[0], route);
    ck_assert_uint_eq(world->server->rejected[REJECT_FORGED], 3);
    ck_assert_uint_eq(world->server->rejected[REJECT_REPLAYED], 2);
    world_destroy(world);
}
END_TEST

static bool look_for_name(void *context, int from, int to, const uint8_t *bytes, size_t size)
{
    (void)from;
    (void)to;
    /* Names do not start on a byte, but some shift of a run of U, 0x55, is U or 0xaa again. */
    for (size_t i = 0, run = 0; i < size; i++) {
        run = bytes[i] == 0x55 || bytes[i] == 0xaa ? run + 1 : 0;
        *(bool *)context |= run >= 10;
    }
    return true;
}

START_TEST(a_name_never_crosses_the_network_in_the_clear)
{
    World *world = world_create(world_settings("girders"));
    bool seen = false;
    network_tap(look_for_name, &seen);
    Guest *player = world_join(world, (SessionConfig){.name = "UUUUUUUUUUUU"}, "");
    world_run(world, 2);
    ck_assert_str_eq(session_player_info(player->session, player->status->slot).name,
                     "UUUUUUUUUUUU");
    ck_assert(!seen);
    transport_send(player->session->connection.peer_channel.transport, 0, CHANNEL_LIVE,
                   (ByteSpan){(const uint8_t *)"UUUUUUUUUUUU", 12});
    world_run(world, 0.1);
    ck_assert(seen);
    world_destroy(world);
}
END_TEST

START_TEST(removing_a_reliable_message_ends_the_connection_in_words)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "race", NULL, "");
    world_run(world, 1);
    player->session->connection.peer_channel.cipher.sent[CHANNEL_CONTROL]++;
    session_ready(player->session);
    RUN_UNTIL(world, 1, player->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(player->status->failure.text, "altered on its way");
    world_destroy(world);
}
END_TEST

START_TEST(a_key_cannot_be_claimed_without_its_secret)
{
    World *world = world_create(world_settings("girders"));
    Guest *honest = world_play(world, "race", NULL, "");
    Guest *impostor = world_join(world, (SessionConfig){.bot = true}, "");
    impostor->session->params.identity.key = honest->session->params.identity.key;
    RUN_UNTIL(world, 2, impostor->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(impostor->status->failure.text, "signature");
    world_run(world, 1);
    ck_assert(
        key_equal(world_member(world, honest)->keys.key, honest->session->params.identity.key));
    world_destroy(world);
}
END_TEST

static const char *warning_on_joining(World *world)
{
    Guest *guest = world_watch(world, "race", "");
    RUN_UNTIL(world, 2, guest->status->state == SESSION_JOINED);
    return guest->status->warning.text;
}

START_TEST(a_changed_server_key_is_warned_of_until_the_player_trusts_it)
{
    World *world = world_create(world_settings("girders"));
    ck_assert_str_eq(warning_on_joining(world), "");
    ck_assert_str_eq(warning_on_joining(world), "");
    world->server->identity = identity_derive(&world->server->identity, "another");
    ASSERT_MENTIONS(warning_on_joining(world), "has changed");
    const char *advice = strstr(warning_on_joining(world), "delete ");
    ck_assert(advice && fs_remove(advice + strlen("delete ")));
    ck_assert_str_eq(warning_on_joining(world), "");
    world_destroy(world);
}
END_TEST

RUN_TESTS("sealing", replayed_altered_and_unsealed_packets_are_dropped_and_counted,
          a_name_never_crosses_the_network_in_the_clear,
          removing_a_reliable_message_ends_the_connection_in_words,
          a_key_cannot_be_claimed_without_its_secret,
          a_changed_server_key_is_warned_of_until_the_player_trusts_it)
