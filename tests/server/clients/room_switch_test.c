#include "client/net/session_requests.h"
#include "tests/support/suite.h"
#include "tests/virtual/network.h"
#include "tests/virtual/world.h"

#include <string.h>

static bool is_in(const Guest *guest, const char *room)
{
    return strcmp(guest->status->round.room, room) == 0 && guest->session->course;
}

START_TEST(a_watcher_of_cranes_moves_over_a_bad_link_and_races_as_offline)
{
    World *world = world_create(world_settings("girders"));
    Guest *guest = world_watch(world, "crane", "rtt=200,loss=10");
    guest->track = world_route(world, SKILL_ACE);
    RUN_UNTIL(world, 10, is_in(guest, "crane"));
    session_switch(guest->session, "practice", false);
    RUN_UNTIL(world, 30, guest->result_count > 0);
    assert_same_as_offline(guest, &guest->results[0], guest->track);
    ck_assert_uint_eq(guest->status->stats.corrections, 0);

    session_switch(guest->session, NULL, true);
    RUN_UNTIL(world, 5, guest->status->spectator && is_in(guest, "practice"));
    ck_assert_int_eq(world_member(world, guest)->kind, MEMBER_SPECTATOR);
    ck_assert_uint_eq(world_room(world, "crane")->member_count, 0);
    ck_assert_uint_eq(world->server->joined, 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_refusal_gives_the_reason_and_leaves_the_run_alone)
{
    World *world = world_create(world_settings("girders"));
    Guest *guest = world_play(world, "practice", world_route(world, SKILL_ACE), "");
    world_run(world, 1);
    const uint32_t start = world_member(world, guest)->run->start;
    for (int i = 0; i < 5; i++)
        session_switch(guest->session, "attic", false);
    RUN_UNTIL(world, 1, strstr(guest->chat.text, "there is no room \"attic\""));
    session_switch(guest->session, "crane", false);
    RUN_UNTIL(world, 1, strstr(guest->chat.text, "too often"));
    RUN_UNTIL(world, 30, guest->result_count > 0);
    ck_assert_uint_eq(guest->results[0].start, start);
    world_destroy(world);
}
END_TEST

START_TEST(the_list_follows_those_who_move)
{
    World *world = world_create(world_settings("girders"));
    Guest *guest = world_play(world, "race", NULL, "");
    const RoomEntry *rooms = guest->status->lobby.rooms.rooms;
    RUN_UNTIL(world, 3, (session_list_rooms(guest->session), rooms[0].players == 1));
    ck_assert(rooms[0].heats);
    ck_assert_str_eq(rooms[0].course, "girders");
    session_switch(guest->session, "crane", true);
    RUN_UNTIL(world, 3, (session_list_rooms(guest->session), rooms[2].spectators == 1));
    ck_assert_int_eq(rooms[2].game, GAME_CRANE);
    ck_assert_int_eq(rooms[0].players, 0);
    world_destroy(world);
}
END_TEST

static bool only_to_server(void *context, int from, int to, const uint8_t *bytes, size_t size)
{
    (void)context, (void)from, (void)bytes, (void)size;
    return to == 0;
}

START_TEST(a_player_who_never_heard_of_its_moves_gets_its_place_back)
{
    ServerSettings settings = world_settings("girders");
    settings.max_clients = 1;
    text_copy(settings.welcome, sizeof settings.welcome, "Mind the gap");
    World *world = world_create(settings);
    Guest *guest = world_watch(world, "crane", "rtt=60");
    guest->track = world_route(world, SKILL_ACE);
    world_run(world, 1);
    network_tap(only_to_server, NULL);
    session_switch(guest->session, "race", true);
    session_switch(guest->session, "practice", false);
    world_run(world, 12);
    network_tap(NULL, NULL);
    RUN_UNTIL(world, 30, guest->result_count > 0);
    assert_same_as_offline(guest, &guest->results[0], guest->track);
    ck_assert(is_in(guest, "practice") && !guest->status->spectator);
    ck_assert_str_eq(guest->status->lobby.welcome, "Mind the gap\n");
    ck_assert_uint_eq(world->server->last_client_id, 1);
    world_destroy(world);
}
END_TEST

RUN_TESTS("switch", a_watcher_of_cranes_moves_over_a_bad_link_and_races_as_offline,
          a_refusal_gives_the_reason_and_leaves_the_run_alone, the_list_follows_those_who_move,
          a_player_who_never_heard_of_its_moves_gets_its_place_back)
