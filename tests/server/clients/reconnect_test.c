#include "client/net/session_requests.h"
#include "server/clients/client_state.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static World *full_world(const char *course)
{
    ServerSettings settings = world_settings(course);
    settings.max_clients = 1;
    return world_create(settings);
}

static void cut_off(World *world, const Guest *guest, double seconds)
{
    network_cut(guest->machine, true);
    world_run(world, seconds);
    network_cut(guest->machine, false);
}

/* The server has its inputs for the present, and the two agree on the state. */
static bool is_back(const World *world, const Guest *guest, const Run *run)
{
    const Prediction *prediction = &guest->session->prediction;
    const uint32_t age = run_age(run, world->server->tick);
    return guest->status->silence == 0 && prediction->id.start == run->start &&
           run->seats[0].received >= age && prediction->checked + TICK_HZ / 2 > age &&
           !prediction->wants_state;
}

static void lose_and_regain(const char *room, double outage)
{
    World *world = full_world("bridge");
    Guest *player = world_play(world, room, NULL, "rtt=100,loss=5");
    player->mashing = true;
    world_run(world, 2);
    session_ready(player->session);
    world_run(world, 6);
    const Member *member = world_member(world, player);
    const uint32_t start = member->run->start;
    const Phase phase = player->status->round.phase;
    if (outage > 0)
        cut_off(world, player, outage);
    else
        network_remap(player->machine);
    RUN_UNTIL(world, 2,
              player->status->stats.reconnections == 1 && is_back(world, player, member->run));
    ck_assert_ptr_eq(world_member(world, player), member);
    ck_assert_uint_eq(member->run->start, start);
    world_run(world, 15);
    ck_assert_int_eq(player->status->round.phase, phase);
    ck_assert_uint_eq(player->status->stats.reconnections, 1);
    ck_assert_uint_eq(transport_peers_held(world->server->transport), 1);
    ck_assert_uint_eq(world->server->joined, 1);
    world_destroy(world);
}

START_TEST(after_an_outage_the_player_is_back_in_the_run_within_two_seconds)
{
    lose_and_regain("practice", 10.5);
    lose_and_regain("race", 10.5);
    lose_and_regain("practice", 45);
}
END_TEST

START_TEST(a_new_source_port_costs_under_two_seconds)
{
    lose_and_regain("practice", 0);
    lose_and_regain("race", 0);
}
END_TEST

START_TEST(an_outage_of_any_length_ends_in_the_same_run)
{
    World *world = full_world("bridge");
    Guest *player = world_play(world, "practice", NULL, "rtt=100,jitter=20,loss=5");
    world_run(world, 2);
    const Run *run = world_member(world, player)->run;
    for (int quarters = 2; quarters <= 52; quarters++) {
        cut_off(world, player, quarters / 4.0);
        /* Neutral inputs, so that even a long gap needs no correction. */
        RUN_UNTIL(world, 2, is_back(world, player, run));
        world_run(world, quarters % 3 * 0.15);
    }
    ck_assert_ptr_eq(world_member(world, player)->run, run);
    ck_assert_uint_eq(player->status->stats.corrections, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_new_source_port_changes_no_result)
{
    World *world = full_world("girders");
    const InputTrack *route = world_route(world, SKILL_GOOD);
    Guest *player = world_play(world, "practice", route, "rtt=60");
    world_run(world, 1.5);
    network_remap(player->machine);
    RUN_UNTIL(world, 20, player->result_count == 1);
    assert_same_as_offline(player, &player->results[0], route);
    ck_assert_uint_eq(player->status->stats.reconnections, 1);
    ck_assert_uint_eq(player->status->stats.corrections, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_result_is_heard_once_whether_or_not_an_outage_swallowed_it)
{
    World *world = full_world("girders");
    Guest *player = world_play(world, "practice", world_route(world, SKILL_ACE), "rtt=200");
    world_run(world, 2);
    const Member *member = world_member(world, player);
    const Progress *progress = &member->run->confirmed.progress;
    RUN_UNTIL(world, 20, progress->finished);
    network_remap(player->machine);
    cut_off(world, player, 12);
    ck_assert_int_eq(player->result_count, 0);
    RUN_UNTIL(world, 3, player->result_count == 1);
    cut_off(world, player, 12);
    world_run(world, 3);
    ck_assert_uint_eq(player->status->stats.reconnections, 2);
    ck_assert_int_eq(player->result_count, 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_place_is_kept_for_a_minute_and_for_its_own_key)
{
    World *world = full_world("girders");
    Guest *player = world_play(world, "practice", NULL, "");
    world_run(world, 1);
    network_cut(player->machine, true);
    world_run(world, 20);
    ck_assert_double_eq_tol(player->status->silence, 20, 0.2);

    Guest *thief = world_join(world, (SessionConfig){.room = "practice", .bot = true}, "");
    thief->session->params.join.has_token = true;
    thief->session->params.join.token = player->session->params.join.token;
    RUN_UNTIL(world, 1, thief->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(thief->status->failure.text, "full");

    RUN_UNTIL(world, 41, player->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(player->status->failure.text, "connection was lost");
    ck_assert_uint_eq(world->server->joined, 1);
    RUN_UNTIL(world, 14, world->server->joined == 0);
    RUN_UNTIL(world, 3, server_can_sleep(world->server));
    world_destroy(world);
}
END_TEST

START_TEST(a_player_whose_place_is_gone_joins_afresh)
{
    World *world = full_world("girders");
    const InputTrack *route = world_route(world, SKILL_ACE);
    Guest *player = world_play(world, "practice", route, "");
    world_run(world, 1);
    cut_off(world, player, 14);
    ck_assert_int_eq(world->server->clients[0].state, CLIENT_AWAY);
    client_disconnect(world->server, &world->server->clients[0], DISCONNECT_KICKED, "");
    RUN_UNTIL(world, 20, player->result_count == 1);
    assert_same_as_offline(player, &player->results[0], route);
    world_destroy(world);
}
END_TEST

START_TEST(a_second_outage_during_the_handshake_does_not_end_the_session)
{
    World *world = full_world("girders");
    Guest *player = world_play(world, "practice", NULL, "rtt=100");
    world_run(world, 1);
    const Member *member = world_member(world, player);
    cut_off(world, player, 12);
    const Client *client = &world->server->clients[1];
    RUN_UNTIL(world, 2, client->state == CLIENT_CHALLENGED);
    network_cut(player->machine, true);
    RUN_UNTIL(world, 9, client->state == CLIENT_LEAVING);
    network_cut(player->machine, false);
    RUN_UNTIL(world, 3, is_back(world, player, member->run));
    world_destroy(world);
}
END_TEST

/* ENet counts milliseconds in 32 bits, which last for 49.7 days. */
START_TEST(runs_and_reconnections_go_on_across_the_wrap_of_the_millisecond_clock)
{
    World *world = full_world("girders");
    const InputTrack *route = world_route(world, SKILL_GOOD);
    const double uptime = UINT32_MAX / 1000.0 - world->now - 3;
    world->steps = (uint64_t)(uptime * WORLD_HZ);
    world->server->tick += (uint32_t)(uptime * TICK_HZ);
    for (size_t i = 0; i < world->server->room_manager.room_count; i++)
        world->server->room_manager.rooms[i]->tick = world->server->tick;
    world_step(world);
    Guest *player = world_play(world, "practice", route, "rtt=60,loss=5");
    RUN_UNTIL(world, 20, player->saved_count == 1);
    ck_assert_double_gt(world->now, UINT32_MAX / 1000.0);
    assert_same_as_offline(player, &player->results[0], route);
    ck_assert_uint_eq(player->status->stats.reconnections, 0);
    cut_off(world, player, 12);
    RUN_UNTIL(world, 3, player->status->stats.reconnections == 1);
    world_destroy(world);
}
END_TEST

RUN_TESTS("reconnect", after_an_outage_the_player_is_back_in_the_run_within_two_seconds,
          a_new_source_port_costs_under_two_seconds, an_outage_of_any_length_ends_in_the_same_run,
          a_new_source_port_changes_no_result,
          a_result_is_heard_once_whether_or_not_an_outage_swallowed_it,
          a_place_is_kept_for_a_minute_and_for_its_own_key,
          a_player_whose_place_is_gone_joins_afresh,
          a_second_outage_during_the_handshake_does_not_end_the_session,
          runs_and_reconnections_go_on_across_the_wrap_of_the_millisecond_clock)
