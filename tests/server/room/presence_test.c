#include "client/net/session_requests.h"
#include "server/room/heat.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static bool in_phase(const Guest *guest, Phase phase)
{
    return guest->status->state == SESSION_JOINED && guest->status->round.phase == phase;
}

static Guest *stand_in_a_heat(World *world, const InputTrack *track)
{
    Guest *guest = world_play(world, "race", track, "");
    RUN_UNTIL(world, 20, in_phase(guest, PHASE_HEAT));
    return guest;
}

static void say_hello(Session *session)
{
    Error error;
    ck_assert(session_say(session, "hello", &error));
}

static void keep_doing(World *world, const Guest *guest, void (*act)(Session *), int seconds)
{
    for (int elapsed = 0; elapsed < seconds; elapsed += 2) {
        act(guest->session);
        world_run(world, 2);
    }
}

START_TEST(chatting_typing_and_an_open_menu_keep_a_player_in_the_heat)
{
    void (*const acts[])(Session *) = {say_hello, session_show_presence, session_list_rooms};
    for (int i = 0; i < 3; i++) {
        World *world = world_create(world_settings("girders"));
        Guest *guest = stand_in_a_heat(world, NULL);
        keep_doing(world, guest, acts[i], 30);
        ck_assert(in_phase(guest, PHASE_HEAT) && guest->status->round.heat == 1);
        ck_assert_int_eq(guest->heard[SENDER_SERVER], 0);
        ck_assert_int_eq(guest->heard[SENDER_PLAYER], acts[i] == say_hello ? 15 : 0);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_menu_that_is_left_open_stops_counting)
{
    World *world = world_create(world_settings("girders"));
    Guest *guest = stand_in_a_heat(world, NULL);
    keep_doing(world, guest, session_list_rooms, 60 + 20 + 4);
    ck_assert(world_member(world, guest)->presence.idle);
    world_destroy(world);
}
END_TEST

START_TEST(a_forfeit_is_announced_ten_seconds_ahead_and_chat_undoes_it)
{
    World *world = world_create(world_settings("girders"));
    Guest *guest = stand_in_a_heat(world, NULL);
    RUN_UNTIL(world, 11, guest->heard[SENDER_SERVER] == 1);
    ASSERT_MENTIONS(guest->chat.text, "within 10 s, or you forfeit");
    world_run(world, 9.5);
    ck_assert(in_phase(guest, PHASE_HEAT));
    RUN_UNTIL(world, 1, in_phase(guest, PHASE_PODIUM));
    ck_assert_int_eq(guest->heard[SENDER_SERVER], 2);
    ASSERT_MENTIONS(guest->chat.text, "to race again");
    world_run(world, 30);
    ck_assert(in_phase(guest, PHASE_WARMUP));
    say_hello(guest->session);
    RUN_UNTIL(world, 16, guest->status->round.entrant);
    world_destroy(world);
}
END_TEST

START_TEST(the_host_starts_a_heat_for_players_who_sat_out)
{
    static const struct {
        uint32_t bots;
        Phase phase;
        double seconds;
    } cases[] = {{0, PHASE_WARMUP, 0.2}, {0, PHASE_PODIUM, 6 + 3}, {1, PHASE_HEAT, 3}};
    for (int i = 0; i < 3; i++) {
        ServerSettings settings = world_settings("girders");
        settings.bots = cases[i].bots;
        World *world = world_create(settings);
        Guest *guest = stand_in_a_heat(world, NULL);
        RUN_UNTIL(world, 60, in_phase(guest, PHASE_PODIUM));
        RUN_UNTIL(world, 30, in_phase(guest, cases[i].phase));
        ck_assert(world_member(world, guest)->presence.idle);
        Error error;
        ck_assert_msg(heat_start_now(world_room(world, "race"), &error), "%s", error.text);
        RUN_UNTIL(world, cases[i].seconds + (cases[i].phase == PHASE_WARMUP ? 2 : 0),
                  in_phase(guest, PHASE_COUNTDOWN));
        ck_assert(guest->status->round.entrant);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_held_key_forfeits_and_does_not_enter_the_next_heat)
{
    World *world = world_create(world_settings("girders"));
    InputTrack held = {0};
    input_track_set(&held, 0, input_alone((Input){.move = AXIS_MAX}));
    Guest *guest = stand_in_a_heat(world, &held);
    RUN_UNTIL(world, 30, in_phase(guest, PHASE_PODIUM));
    world_run(world, 30);
    ck_assert(in_phase(guest, PHASE_WARMUP) && world_member(world, guest)->presence.idle);
    world_destroy(world);
    input_track_destroy(&held);
}
END_TEST

START_TEST(a_held_key_that_gains_ground_keeps_the_run_alive)
{
    World *world = world_create(world_settings("girders"));
    InputTrack held = {0};
    input_track_set(&held, 0, input_alone((Input){.move = AXIS_MAX / 4}));
    Guest *guest = stand_in_a_heat(world, &held);
    const Member *member = world_member(world, guest);
    RUN_UNTIL(world, 3, member->presence.active > member->run->start + TICK_HZ);
    ck_assert_uint_lt(member->presence.present, member->run->start);
    world_destroy(world);
    input_track_destroy(&held);
}
END_TEST

/* The classic kit has no use for this key. */
static Input hold_climb(void *route, const RunState *state, const Course *course)
{
    (void)course;
    Input input = input_track_at(route, state->progress.ticks).seats[0];
    input.buttons |= BUTTON_CLIMB;
    return input;
}

START_TEST(a_finisher_who_walks_away_with_a_key_held_does_not_block_the_vote)
{
    ServerSettings settings = world_settings("girders");
    settings.courses.items[settings.courses.count++] = "bridge";
    World *world = world_create(settings);
    InputTrack route = *world_route(world, SKILL_ACE);
    Guest *gone = world_join(
        world, (SessionConfig){.room = "practice", .input = hold_climb, .context = &route}, "");
    Guest *voter = world_play(world, "practice", NULL, "");
    RUN_UNTIL(world, 20, gone->result_count == 1);
    ck_assert(!input_is_neutral(world_member(world, gone)->run->last.seats[0]));
    session_vote(voter->session, 1);
    world_run(world, 50);
    ck_assert(!voter->status->lobby.vote_status.decided);
    RUN_UNTIL(world, 11, voter->status->lobby.vote_status.decided);
    world_destroy(world);
}
END_TEST

static Guest *join_as_ada(World *world, const char *room)
{
    Guest *guest = world_join(world, (SessionConfig){.room = room, .name = "Ada"}, "");
    guest->track = world_route(world, SKILL_ACE);
    RUN_UNTIL(world, 3, guest->status->state != SESSION_CONNECTING);
    ck_assert_msg(guest->status->state == SESSION_JOINED, "%s", guest->status->failure.text);
    return guest;
}

static void kill_client(Guest *guest)
{
    network_cut(guest->machine, true);
    world_leave(guest);
    network_cut(guest->machine, false);
}

/* Ada has won the first heat on a server that has room for nobody else. */
static World *world_after_a_win(Guest **ada)
{
    ServerSettings settings = world_settings("girders");
    settings.max_per_address = settings.max_clients = 1;
    World *world = world_create(settings);
    *ada = join_as_ada(world, "race");
    RUN_UNTIL(world, 40, in_phase(*ada, PHASE_PODIUM));
    return world;
}

static void assert_second_win_makes_twenty(World *world, const Guest *ada)
{
    RUN_UNTIL(world, 60, in_phase(ada, PHASE_PODIUM) && ada->status->round.heat == 2);
    ck_assert_int_eq(ada->status->standings.followed.points, 20);
    ck_assert_uint_eq(world_room(world, "race")->member_count, 1);
    ck_assert_uint_eq(world->server->joined, 1);
}

START_TEST(a_killed_client_gets_its_points_back_however_soon_it_returns)
{
    static const double pauses[] = {0, 5, 15, 90};
    for (int i = 0; i < 4; i++) {
        Guest *ada = NULL;
        World *world = world_after_a_win(&ada);
        kill_client(ada);
        world_run(world, pauses[i]);
        assert_second_win_makes_twenty(world, join_as_ada(world, "race"));
        world_destroy(world);
    }
}
END_TEST

START_TEST(leaving_or_watching_for_a_while_loses_no_points)
{
    Guest *ada = NULL;
    World *world = world_after_a_win(&ada);
    world_leave(ada);
    world_run(world, 10);
    ada = join_as_ada(world, "race");
    session_switch(ada->session, NULL, true);
    world_run(world, 2);
    ck_assert(ada->status->spectator);
    session_switch(ada->session, NULL, false);
    assert_second_win_makes_twenty(world, ada);
    world_destroy(world);
}
END_TEST

START_TEST(a_client_killed_in_a_heat_carries_on_with_its_run)
{
    World *world = world_create(world_settings("girders"));
    Guest *ada = join_as_ada(world, "race");
    RUN_UNTIL(world, 20, in_phase(ada, PHASE_HEAT));
    world_run(world, 2);
    const Member *member = world_member(world, ada);
    const uint32_t start = member->run->start;
    kill_client(ada);
    world_run(world, 8);
    ada = join_as_ada(world, "race");
    ada->track = NULL;
    ada->mashing = true;
    ck_assert(world_member(world, ada) == member && ada->status->round.entrant);
    const Prediction *prediction = &ada->session->prediction;
    const uint32_t age = run_age(member->run, world->server->tick);
    RUN_UNTIL(world, 3, prediction->checked > age + TICK_HZ && !prediction->wants_state);
    ck_assert(member->run->start == start && prediction->id.start == start);
    ck_assert_uint_gt(member->presence.active, start + age);
    world_destroy(world);
}
END_TEST

START_TEST(a_client_killed_after_its_finish_keeps_that_result)
{
    World *world = world_create(world_settings("girders"));
    Guest *ada = join_as_ada(world, "race");
    world_play(world, "race", world_route(world, SKILL_NOVICE), "");
    RUN_UNTIL(world, 30, ada->result_count == 2 && ada->results[1].in_heat);
    const uint32_t time_ms = ada->results[1].time_ms;
    kill_client(ada);
    ada = join_as_ada(world, "race");
    ada->track = NULL;
    const Progress *shown = &ada->session->prediction.state.progress;
    RUN_UNTIL(world, 3, shown->finished && shown->time_ms == time_ms);
    RUN_UNTIL(world, 30, in_phase(ada, PHASE_PODIUM));
    ck_assert_int_eq(ada->status->standings.ranked, 2);
    ck_assert_int_eq(ada->status->standings.followed.points, 10);
    world_destroy(world);
}
END_TEST

START_TEST(a_killed_client_may_come_back_to_another_room)
{
    Guest *ada = NULL;
    World *world = world_after_a_win(&ada);
    kill_client(ada);
    ck_assert_str_eq(join_as_ada(world, "practice")->status->round.room, "practice");
    world_destroy(world);
}
END_TEST

START_TEST(a_second_window_does_not_take_the_place_of_one_that_is_alive)
{
    World *world = world_create(world_settings("girders"));
    const Guest *first = join_as_ada(world, "race");
    const Guest *second = join_as_ada(world, "race");
    world_run(world, 3);
    ck_assert_uint_ne(first->status->slot, second->status->slot);
    ck_assert_uint_eq(first->status->stats.reconnections, 0);
    ck_assert_uint_eq(world->server->joined, 2);
    world_destroy(world);
}
END_TEST

START_TEST(points_kept_for_those_who_left_never_fill_the_room)
{
    World *world = world_create(world_settings("girders"));
    Room *room = world_room(world, "race");
    while (room->member_count < room->capacity) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "gone %u", room->member_count);
        Member *member = roster_join(room, &(MemberDef){.kind = MEMBER_PLAYER, .name = name});
        member->points = 1;
        roster_leave(member);
    }
    world_run(world, 0.1);
    ck_assert_uint_eq(room->member_count, room->capacity);
    ck_assert_uint_eq(world_member(world, join_as_ada(world, "race"))->points, 0);
    world_destroy(world);
}
END_TEST

RUN_TESTS("presence", chatting_typing_and_an_open_menu_keep_a_player_in_the_heat,
          a_menu_that_is_left_open_stops_counting,
          a_forfeit_is_announced_ten_seconds_ahead_and_chat_undoes_it,
          the_host_starts_a_heat_for_players_who_sat_out,
          a_held_key_forfeits_and_does_not_enter_the_next_heat,
          a_held_key_that_gains_ground_keeps_the_run_alive,
          a_finisher_who_walks_away_with_a_key_held_does_not_block_the_vote,
          a_killed_client_gets_its_points_back_however_soon_it_returns,
          leaving_or_watching_for_a_while_loses_no_points,
          a_client_killed_in_a_heat_carries_on_with_its_run,
          a_client_killed_after_its_finish_keeps_that_result,
          a_killed_client_may_come_back_to_another_room,
          a_second_window_does_not_take_the_place_of_one_that_is_alive,
          points_kept_for_those_who_left_never_fill_the_room)
