#include "client/net/session_requests.h"
#include "server/replication/client_view.h"
#include "tests/support/caller.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static Caller open_caller(const World *world)
{
    return caller_open(transport_address(world->server->transport), 1);
}

static uint32_t fetch_cookie(World *world, const Caller *caller)
{
    uint8_t bytes[QUERY_LONG];
    QueryReply answer;
    caller_query(caller, QUERY_SHORT);
    world_run(world, 0.02);
    ck_assert(query_reply_decode(&answer, (ByteSpan){bytes, caller_receive(caller, bytes)}));
    return answer.cookie;
}

static uint32_t slots_after_connect(World *world, const Caller *caller, uint32_t cookie)
{
    caller_connect(caller, cookie, (uint32_t)world->steps);
    world_run(world, 0.02);
    return transport_peers_held(world->server->transport);
}

START_TEST(only_a_fresh_cookie_of_the_senders_own_gets_a_slot)
{
    World *world = world_create(world_settings("girders"));
    const Caller caller = open_caller(world);
    const Caller other = open_caller(world);
    const uint32_t cookie = fetch_cookie(world, &caller);
    ck_assert_uint_eq(slots_after_connect(world, &caller, 0), 0);
    ck_assert_uint_eq(slots_after_connect(world, &other, cookie), 0);
    uint8_t bytes[QUERY_LONG];
    ck_assert_uint_eq(caller_receive(&caller, bytes) + caller_receive(&other, bytes), 0);

    world_run(world, 10);
    ck_assert_uint_eq(slots_after_connect(world, &caller, cookie), 1);
    ck_assert_uint_eq(slots_after_connect(world, &caller, cookie), 1);
    RUN_UNTIL(world, 3.5, transport_peers_held(world->server->transport) == 0);

    world_run(world, 7);
    ck_assert_uint_eq(slots_after_connect(world, &caller, cookie), 0);
    ck_assert_uint_eq(world->server->rejected[REJECT_COOKIE], 3);
    world_destroy(world);
}
END_TEST

START_TEST(no_answer_is_larger_than_its_query)
{
    World *world = world_create(world_settings("girders"));
    const Caller caller = open_caller(world);
    uint8_t bytes[QUERY_LONG];
    size_t answered = 0;
    for (size_t size = 0; size <= QUERY_LONG; size++) {
        caller_query(&caller, size);
        world_run(world, 1.0 / TICK_HZ);
        answered = caller_receive(&caller, bytes);
        ck_assert_uint_le(answered, size);
        ck_assert_int_eq(answered > 0, size >= QUERY_SHORT);
    }
    ck_assert_uint_gt(answered, QUERY_SHORT);
    world_destroy(world);
}
END_TEST

START_TEST(abandoned_connects_give_way_when_every_slot_is_taken)
{
    ServerSettings settings = world_settings("girders");
    settings.max_clients = 1;
    World *world = world_create(settings);
    for (int i = 0; i < world->server->peer_count; i++) {
        const Caller caller = open_caller(world);
        slots_after_connect(world, &caller, fetch_cookie(world, &caller));
    }
    ck_assert_uint_eq(transport_peers_held(world->server->transport), world->server->peer_count);
    const Guest *guest = world_play(world, "practice", NULL, "");
    RUN_UNTIL(world, 0.25, guest->status->state == SESSION_JOINED);
    world_destroy(world);
}
END_TEST

static Password password_of(const char *text)
{
    Password password = {0};
    Error error;
    ck_assert(!text || password_parse(&password, text, &error));
    return password;
}

static Guest *try_password(World *world, const char *text)
{
    Guest *guest = world_join(world, (SessionConfig){.password = password_of(text)}, "");
    RUN_UNTIL(world, 1, guest->status->state != SESSION_CONNECTING);
    return guest;
}

static World *private_world(void)
{
    ServerSettings settings = world_settings("girders");
    settings.password = password_of("bowline");
    return world_create(settings);
}

START_TEST(without_the_password_a_client_gets_only_the_reason)
{
    World *world = private_world();
    ASSERT_MENTIONS(try_password(world, NULL)->status->failure.text, "needs a password");
    const Guest *wrong = try_password(world, "Bowline");
    ASSERT_MENTIONS(wrong->status->failure.text, "password is wrong");
    ck_assert_int_eq(wrong->status->cause, DISCONNECT_PASSWORD);
    const PacketCipher *cipher = &wrong->session->connection.peer_channel.cipher;
    ck_assert_uint_eq(cipher->expected[CHANNEL_CONTROL], 1);
    ck_assert_uint_eq(cipher->expected[CHANNEL_LIVE] + cipher->expected[CHANNEL_BULK], 0);
    /* Neither has closed its end. */
    RUN_UNTIL(world, 3, transport_peers_held(world->server->transport) == 0);
    ck_assert_int_eq(try_password(world, " bowline\r\n")->status->state, SESSION_JOINED);
    world_destroy(world);
}
END_TEST

START_TEST(guessing_the_password_is_slowed_down)
{
    World *world = private_world();
    int guesses = 0;
    while (strstr(try_password(world, "hitch")->status->failure.text, "is wrong"))
        ck_assert_int_le(++guesses, 22);
    ck_assert_int_ge(guesses, 20);
    ASSERT_MENTIONS(try_password(world, "bowline")->status->failure.text, "too many");
    world_run(world, 3);
    ck_assert_int_eq(try_password(world, "bowline")->status->state, SESSION_JOINED);
    world_destroy(world);
}
END_TEST

START_TEST(a_server_whose_key_has_changed_is_sent_no_proof_of_the_password)
{
    World *world = private_world();
    ck_assert_int_eq(try_password(world, "bowline")->status->state, SESSION_JOINED);
    world->server->identity = identity_derive(&world->server->identity, "impostor");
    const Guest *guest = try_password(world, "bowline");
    ASSERT_MENTIONS(guest->status->failure.text, "has changed");
    ck_assert_uint_eq(guest->session->connection.peer_channel.cipher.sent[CHANNEL_CONTROL], 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_class_behind_one_router_fits_and_more_are_told_why_not)
{
    ServerSettings settings = world_settings("girders");
    settings.max_per_address = server_settings_default().max_per_address;
    ck_assert_uint_ge(settings.max_per_address, 32);
    World *world = world_create(settings);
    for (uint32_t i = 0; i < settings.max_per_address; i++)
        world_watch(world, "practice", "");
    RUN_UNTIL(world, 1, world->server->joined == settings.max_per_address);
    ASSERT_MENTIONS(try_password(world, NULL)->status->failure.text, "from one address");
    world_destroy(world);
}
END_TEST

START_TEST(a_client_that_sends_too_much_is_dropped)
{
    World *world = world_create(world_settings("girders"));
    const Guest *guest = try_password(world, NULL);
    for (int i = 0; i < 10 * TICK_HZ && guest->status->state == SESSION_JOINED; i++) {
        for (int n = 0; n < 5; n++)
            session_follow_next(guest->session, 1);
        world_run(world, 1.0 / TICK_HZ);
    }
    ASSERT_MENTIONS(guest->status->failure.text, "too many messages");
    world_destroy(world);
}
END_TEST

START_TEST(a_client_that_stops_reading_is_dropped_at_its_backlog)
{
    ServerSettings settings = world_settings("girders");
    settings.backlog_kib = 16;
    World *world = world_create(settings);
    Guest *guest = try_password(world, NULL);
    PeerChannel *peer_channel = world_view(world, guest)->peer_channel;
    guest->frozen = true;
    static const uint8_t piece[CHUNK_BYTES];
    for (int i = 0; i < 17; i++)
        peer_channel_send(peer_channel, &(Message){MESSAGE_DOWNLOAD_CHUNK,
                                                   .chunk = {.piece = {piece, sizeof piece}}});
    RUN_UNTIL(world, 3, transport_peers_held(world->server->transport) == 0);
    ck_assert_uint_eq(world->server->rejected[REJECT_BACKLOG], 1);
    ck_assert_uint_eq(transport_backlog(world->server->transport, peer_channel->peer), 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_handshake_that_stalls_is_given_up)
{
    ServerSettings settings = world_settings("girders");
    settings.handshake_seconds = 2;
    World *world = world_create(settings);
    Guest *guest = world_play(world, "race", NULL, "");
    RUN_UNTIL(world, 1, guest->session->connection.answered);
    guest->frozen = true;
    RUN_UNTIL(world, 2.5, world->server->rejected[REJECT_SLOW_HANDSHAKE] == 1);
    RUN_UNTIL(world, 3, transport_peers_held(world->server->transport) == 0);
    world_destroy(world);
}
END_TEST

RUN_TESTS("rate_limits", only_a_fresh_cookie_of_the_senders_own_gets_a_slot,
          no_answer_is_larger_than_its_query, abandoned_connects_give_way_when_every_slot_is_taken,
          without_the_password_a_client_gets_only_the_reason, guessing_the_password_is_slowed_down,
          a_server_whose_key_has_changed_is_sent_no_proof_of_the_password,
          a_class_behind_one_router_fits_and_more_are_told_why_not,
          a_client_that_sends_too_much_is_dropped,
          a_client_that_stops_reading_is_dropped_at_its_backlog,
          a_handshake_that_stalls_is_given_up)
