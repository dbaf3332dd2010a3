/* Agreeing on a protocol and proving a password, between a real session and a real server. */
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

static Password password_of(const char *text)
{
    Password password = {0};
    ck_assert(!text || password_parse(&password, text, &(Error){0}));
    return password;
}

static World *world_with(const char *password)
{
    ServerSettings settings = world_settings("girders");
    settings.password = password_of(password);
    return world_create(settings);
}

/* `version` is the highest that the client has. */
static Guest *arrive(World *world, uint16_t version, const char *password)
{
    const SessionConfig config = {.room = "practice", .password = password_of(password)};
    Guest *guest = world_join(world, config, "rtt=100");
    guest->session->params.version = version;
    return guest;
}

static void assert_joins(World *world, const Guest *guest, uint16_t version)
{
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    ck_assert_int_eq(guest->session->connection.peer_channel.protocol.version, version);
}

static void assert_refused(World *world, const Guest *guest, const char *why)
{
    RUN_UNTIL(world, 5, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, why);
}

START_TEST(clients_of_every_version_share_a_private_room)
{
    World *world = world_with("bowline");
    assert_refused(world, arrive(world, 1, "hitch"), "password is wrong");
    const Guest *old = arrive(world, 1, "bowline");
    assert_joins(world, old, 1);
    assert_refused(world, arrive(world, 2, "hitch"), "password is wrong");
    assert_joins(world, arrive(world, 2, "bowline"), 2);
    assert_joins(world, arrive(world, PROTOCOL_VERSION + 1, "bowline"), PROTOCOL_VERSION);
    RUN_UNTIL(world, 2, old->status->standings.tick > 0);
    ck_assert_uint_eq(world->server->joined, 3);
    ck_assert_uint_eq(world->server->rejected[REJECT_MALFORMED], 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_host_can_require_protocol_2)
{
    ServerSettings settings = world_settings("girders");
    settings.min_protocol = 2;
    World *world = world_create(settings);
    assert_refused(world, arrive(world, 1, NULL), "needs protocol version 2");
    assert_joins(world, arrive(world, 2, NULL), 2);
    world_destroy(world);
}
END_TEST

/* Makes each query look like that of a client with only protocol 1. */
static bool strip_version(void *context, int from, int to, const uint8_t *bytes, size_t size)
{
    (void)context;
    (void)from;
    (void)to;
    Query query;
    if (query_decode(&query, (ByteSpan){bytes, size}))
        query_encode((Query){query.nonce, 1, size}, (uint8_t *)bytes);
    return true;
}

START_TEST(a_client_that_was_tricked_into_protocol_1_is_refused)
{
    World *world = world_with(NULL);
    network_tap(strip_version, NULL);
    assert_refused(world, arrive(world, 2, NULL), "tampering");
    ck_assert_uint_eq(world->server->last_client_id, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_server_that_has_spoken_protocol_2_gets_no_weaker_proof)
{
    World *world = world_with("bowline");
    assert_joins(world, arrive(world, 2, "bowline"), 2);
    network_tap(strip_version, NULL);
    const Guest *guest = arrive(world, 2, "bowline");
    assert_refused(world, guest, "has spoken protocol 2 before");
    ck_assert_uint_eq(guest->session->connection.peer_channel.cipher.sent[CHANNEL_CONTROL], 0);

    ck_assert(fs_remove(strstr(guest->status->failure.text, "delete ") + strlen("delete ")));
    assert_joins(world, arrive(world, 1, "bowline"), 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_client_with_a_password_is_warned_of_a_server_without_one)
{
    World *world = world_with(NULL);
    Guest *guest = arrive(world, 2, "bowline");
    assert_joins(world, guest, 2);
    ck_assert_ptr_nonnull(strstr(guest->status->warning.text, "has no password"));
    world_destroy(world);
}
END_TEST

/* The impostor says that it has a password, and then lets anybody in. */
static void assert_impostor_is_caught(bool sends_proof)
{
    World *world = world_with("a guess");
    const Guest *guest = arrive(world, 2, "bowline");
    RUN_UNTIL(world, 2, guest->session->connection.peer_channel.encrypted);
    Server *server = world->server;
    for (Client *client = server->clients; client < server->clients + server->client_count;
         client++)
        if (sends_proof && client->peer_channel.encrypted)
            peer_channel_send(&client->peer_channel,
                              &(Message){MESSAGE_PASSWORD_PROOF,
                                         .password_proof = handshake_server_proof(
                                             &client->handshake, &server->settings.password)});
    server->settings.password = (Password){0};
    assert_refused(world, guest, "did not prove");
    ck_assert_uint_eq(server->last_client_id, 1);
    world_destroy(world);
}

START_TEST(a_server_that_gives_no_proof_is_left)
{
    assert_impostor_is_caught(false);
}
END_TEST

START_TEST(a_server_that_proves_another_password_is_left)
{
    assert_impostor_is_caught(true);
}
END_TEST

START_TEST(a_wrong_password_earns_no_proof_to_test_guesses_against)
{
    World *world = world_with("bowline");
    const Guest *guest = arrive(world, 2, "hitch");
    assert_refused(world, guest, "password is wrong");
    /* The Disconnect was the only encrypted message. */
    ck_assert_uint_eq(guest->session->connection.peer_channel.cipher.expected[CHANNEL_CONTROL], 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_player_reconnects_after_the_password_has_changed)
{
    World *world = world_with("bowline");
    const Guest *guest = arrive(world, 2, "bowline");
    assert_joins(world, guest, 2);
    Password *password = &world->server->settings.password;
    *password = password_of("hitch");
    ck_assert(password_stretch(password, world->server->identity.key, &(Error){0}));
    network_remap(guest->machine);
    RUN_UNTIL(world, 10, guest->status->stats.reconnections == 1);
    ck_assert_int_eq(guest->status->state, SESSION_JOINED);
    world_destroy(world);
}
END_TEST

static void send_bytes(PeerChannel *channel, const uint8_t *bytes, size_t size)
{
    uint8_t packet[MESSAGE_MAX];
    size = packet_encrypt(&channel->cipher, CHANNEL_CONTROL, (ByteSpan){bytes, size}, packet);
    transport_send(channel->transport, channel->peer, CHANNEL_CONTROL, (ByteSpan){packet, size});
}

START_TEST(a_later_releases_types_and_fields_disturb_nothing)
{
    World *world = world_with(NULL);
    Guest *guest = arrive(world, 2, NULL);
    assert_joins(world, guest, 2);
    PeerChannel *channel = &guest->session->connection.peer_channel;
    send_bytes(channel, (const uint8_t[]){63, 1, 2}, 3);
    send_bytes(channel, (const uint8_t[]){MESSAGE_SAY, 2, 'h', 'i', 0xff, 0xff}, 6);
    RUN_UNTIL(world, 2, strcmp(guest->chat.text, "hi") == 0);
    ck_assert_uint_eq(world->server->rejected[REJECT_UNKNOWN_TYPE], 1);
    ck_assert_uint_eq(world->server->rejected[REJECT_MALFORMED], 0);
    world_destroy(world);
}
END_TEST

static void stand_still(World *world, Guest *guest, double seconds)
{
    guest->frozen = true;
    world_run(world, seconds);
    guest->frozen = false;
}

/* The handshake takes three round trips. Either end waits 8 s, and the client 16 s in all. */
START_TEST(a_client_that_stands_still_at_any_point_of_the_handshake_joins)
{
    World *world = world_with(NULL);
    for (int point = 0; point < 10; point++) {
        Guest *guest = arrive(world, 2, NULL);
        world_run(world, 0.04 * point);
        stand_still(world, guest, point % 2 ? 9 : 17);
        /* A connect whose cookie has expired gets no answer, which takes 8 s to find out. */
        RUN_UNTIL(world, 10, guest->status->state == SESSION_JOINED);
        world_leave(guest);
    }
    ck_assert_uint_gt(world->server->rejected[REJECT_SLOW_HANDSHAKE], 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_client_that_is_too_slow_three_times_is_told_so)
{
    World *world = world_with(NULL);
    Guest *guest = arrive(world, 2, NULL);
    for (int attempt = 0; attempt < 3; attempt++) {
        const Connection *connection = &guest->session->connection;
        RUN_UNTIL(world, 5, connection->answered && !connection->late);
        world_run(world, 0.06);
        stand_still(world, guest, 9);
        world_run(world, 0.1);
    }
    assert_refused(world, guest, "the handshake took too long");
    world_destroy(world);
}
END_TEST

RUN_TESTS("connection", clients_of_every_version_share_a_private_room,
          a_host_can_require_protocol_2, a_client_that_was_tricked_into_protocol_1_is_refused,
          a_server_that_has_spoken_protocol_2_gets_no_weaker_proof,
          a_client_with_a_password_is_warned_of_a_server_without_one,
          a_server_that_gives_no_proof_is_left, a_server_that_proves_another_password_is_left,
          a_wrong_password_earns_no_proof_to_test_guesses_against,
          a_player_reconnects_after_the_password_has_changed,
          a_later_releases_types_and_fields_disturb_nothing,
          a_client_that_stands_still_at_any_point_of_the_handshake_joins,
          a_client_that_is_too_slow_three_times_is_told_so)
