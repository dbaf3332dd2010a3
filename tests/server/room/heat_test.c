#include "client/net/session_requests.h"
#include "server/room/heat.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static bool in_phase(const Guest *guest, Phase phase)
{
    return guest->status->state == SESSION_JOINED && guest->status->round.phase == phase;
}

static Guest *enter(World *world, const InputTrack *track, const char *bad_link)
{
    Guest *guest = world_play(world, "race", track, bad_link);
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    session_ready(guest->session);
    return guest;
}

START_TEST(a_heat_starts_together_and_ranks_by_time_whatever_the_lag)
{
    World *world = world_create(world_settings("girders"));
    Guest *quick = enter(world, world_route(world, SKILL_ACE), "rtt=400,loss=10");
    Guest *slow = enter(world, world_route(world, SKILL_GOOD), "");
    Guest *twin = enter(world, world_route(world, SKILL_GOOD), "");
    RUN_UNTIL(world, 4, in_phase(slow, PHASE_COUNTDOWN)); /* well before the timer */
    RUN_UNTIL(world, 20, in_phase(slow, PHASE_PODIUM) && quick->result_count > 0);

    assert_same_as_offline(quick, &quick->results[0], quick->track);
    ck_assert(quick->results[0].in_heat);
    ck_assert_uint_eq(quick->results[0].start, slow->results[0].start);
    const Standings *podium = &slow->status->standings;
    ck_assert_int_eq(podium->count, 3);
    ck_assert_int_eq(podium->leaders[0].slot, quick->status->slot);
    ck_assert_int_eq(podium->leaders[0].points, 10);
    ck_assert_int_eq(podium->followed.place, 2);
    ck_assert_int_eq(world_member(world, twin)->rank.place, 2);
    ck_assert_str_eq(session_player_info(slow->session, podium->cup_leader).name, "guest 1");
    world_destroy(world);
}
END_TEST

START_TEST(points_add_up_over_a_cup_and_then_start_again)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = enter(world, world_route(world, SKILL_ACE), "");
    for (int heat = 0; heat <= CUP_SIZE; heat++) {
        RUN_UNTIL(world, 40, in_phase(player, PHASE_PODIUM));
        ck_assert_int_eq(player->status->round.heat, heat % CUP_SIZE + 1);
        ck_assert_int_eq(player->status->standings.followed.points, 10 * (heat % CUP_SIZE + 1));
        RUN_UNTIL(world, 10, in_phase(player, PHASE_WARMUP));
    }
    world_destroy(world);
}
END_TEST

START_TEST(an_idle_player_blocks_no_heat)
{
    World *world = world_create(world_settings("girders"));
    Guest *idler = world_play(world, "race", NULL, "");
    Guest *player = enter(world, world_route(world, SKILL_ACE), "");
    RUN_UNTIL(world, 16, in_phase(player, PHASE_COUNTDOWN));
    RUN_UNTIL(world, 3 + 21, in_phase(player, PHASE_PODIUM));
    RUN_UNTIL(world, 10, in_phase(player, PHASE_WARMUP));
    session_ready(player->session);
    RUN_UNTIL(world, 3, in_phase(player, PHASE_COUNTDOWN) && in_phase(idler, PHASE_COUNTDOWN));
    ck_assert(!idler->status->round.entrant);

    idler->mashing = true;
    RUN_UNTIL(world, 40, idler->status->round.entrant);
    world_destroy(world);
}
END_TEST

START_TEST(a_heat_closes_thirty_seconds_after_the_first_person_finishes)
{
    World *world = world_create(world_settings("girders"));
    InputTrack left = {0};
    InputTrack right = {0};
    for (uint32_t second = 0; second < 60; second++) {
        const int8_t reel = second % 2 ? AXIS_MAX : -AXIS_MAX;
        input_track_set(&left, second * TICK_HZ,
                        input_alone((Input){.move = -AXIS_MAX, .reel = reel}));
        input_track_set(&right, second * TICK_HZ, input_alone((Input){.reel = reel}));
    }
    Guest *winner = enter(world, world_route(world, SKILL_ACE), "");
    Guest *last = enter(world, &left, "");
    Guest *second = enter(world, &right, "rtt=300");
    RUN_UNTIL(world, 20, winner->result_count == 1);
    world_run(world, 3);
    Scene scene;
    session_scene(winner->session, &scene);
    ck_assert(scene.has_focus && !scene.focus_is_own); /* a finisher watches the others */

    RUN_UNTIL(world, 40, in_phase(winner, PHASE_PODIUM));
    const uint32_t finish = winner->results[0].start + winner->results[0].ticks;
    ck_assert_double_eq_tol(world->server->tick - finish, 30 * TICK_HZ, 10);
    ck_assert_int_eq(winner->status->standings.leaders[1].slot, second->status->slot);
    ck_assert_int_eq(winner->status->standings.leaders[2].slot, last->status->slot);
    ck_assert(!winner->status->standings.leaders[1].finished);
    input_track_destroy(&left);
    input_track_destroy(&right);
    world_destroy(world);
}
END_TEST

START_TEST(a_late_joiner_practises_and_a_finisher_who_leaves_keeps_their_place)
{
    World *world = world_create(world_settings("girders"));
    Guest *winner = enter(world, world_route(world, SKILL_ACE), "");
    Guest *slow = enter(world, world_route(world, SKILL_NOVICE), "");
    RUN_UNTIL(world, 10, in_phase(slow, PHASE_HEAT));
    Guest *late = enter(world, world_route(world, SKILL_ACE), "");
    RUN_UNTIL(world, 10, winner->result_count == 1 && late->result_count == 1);
    ck_assert(!late->results[0].in_heat);
    world_leave(winner);

    RUN_UNTIL(world, 40, in_phase(slow, PHASE_PODIUM));
    const Standings *podium = &slow->status->standings;
    ck_assert_int_eq(podium->ranked, 2);
    ck_assert_str_eq(session_player_info(slow->session, podium->leaders[0].slot).name, "guest 1");
    world_destroy(world);
}
END_TEST

START_TEST(server_bots_race_alone_but_keep_no_player_waiting)
{
    ServerSettings settings = world_settings("girders");
    settings.bots = 4;
    World *world = world_create(settings);
    Guest *spectator = world_watch(world, "race", "");
    RUN_UNTIL(world, 60, in_phase(spectator, PHASE_PODIUM));
    const Standing *leaders = spectator->status->standings.leaders;
    ck_assert(leaders[3].finished);
    ck_assert_uint_gt(leaders[3].time_ms, 3 * leaders[0].time_ms);

    RUN_UNTIL(world, 20, in_phase(spectator, PHASE_HEAT));
    Guest *player = enter(world, NULL, "");
    RUN_UNTIL(world, 1, in_phase(player, PHASE_WARMUP));
    session_ready(player->session);
    RUN_UNTIL(world, 3, player->status->round.entrant);
    world_destroy(world);
}
END_TEST

START_TEST(a_newcomer_does_not_inherit_a_place_on_the_podium)
{
    World *world = world_create(world_settings("girders"));
    Guest *winner = world_play(world, "race", world_route(world, SKILL_ACE), "");
    Guest *leaver = world_join(world, (SessionConfig){.room = "race", .name = "leaver"}, "");
    RUN_UNTIL(world, 60, winner->status->round.phase == PHASE_PODIUM);
    world_leave(leaver);
    world_run(world, 0.5);
    world_play(world, "race", NULL, "");
    world_run(world, 2);
    ck_assert_int_eq(winner->status->round.phase, PHASE_PODIUM);
    const PlayerInfo second =
        session_player_info(winner->session, winner->status->standings.leaders[1].slot);
    ck_assert_str_eq(second.name, "leaver");
    world_destroy(world);
}
END_TEST

static void finish_before_the_house_bots(bool bot)
{
    ServerSettings settings = world_settings("girders");
    settings.bots = 4;
    World *world = world_create(settings);
    Guest *player = world_join(
        world, (SessionConfig){.room = "race", .name = bot ? "Robot" : "Ada", .bot = bot}, "");
    player->track = world_route(world, SKILL_ACE);
    RUN_UNTIL(world, 40,
              player->result_count > 0 && player->status->round.entrant &&
                  in_phase(player, PHASE_PODIUM));
    const Result *result = &player->results[player->result_count - 1];
    ck_assert(result->in_heat);
    ck_assert_double_eq_tol(world->server->tick - result->start - result->ticks, 3 * TICK_HZ, 10);
    const Standing *last = &player->status->standings.leaders[4];
    ck_assert(!last->finished && last->place == 5 && last->points == 4);
    world_destroy(world);
}

START_TEST(a_finisher_waits_three_seconds_for_the_server_bots)
{
    finish_before_the_house_bots(false);
    finish_before_the_house_bots(true);
}
END_TEST

START_TEST(a_bot_that_finishes_waits_for_people_and_for_other_visiting_bots)
{
    for (int bot = 0; bot <= 1; bot++) {
        World *world = world_create(world_settings("girders"));
        Guest *quick = world_join(world, (SessionConfig){.room = "race", .bot = true}, "");
        Guest *slow = world_join(
            world, (SessionConfig){.room = "race", .name = bot ? "Robot" : "Ada", .bot = bot}, "");
        quick->track = world_route(world, SKILL_ACE);
        slow->track = world_route(world, SKILL_NOVICE);
        RUN_UNTIL(world, 60, in_phase(slow, PHASE_PODIUM));
        ck_assert(slow->status->standings.followed.finished);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_tied_cup_names_all_its_winners)
{
    World *world = world_create(world_settings("girders"));
    world_room(world, "race")->heat.number = CUP_SIZE - 1;
    Guest *guest = NULL;
    for (int i = 0; i < 3; i++)
        guest = enter(world, world_route(world, SKILL_ACE), "");
    RUN_UNTIL(world, 30, in_phase(guest, PHASE_PODIUM));
    ck_assert_str_eq(guest->chat.text,
                     "3 racers share the cup, with 10 points each: guest 1, guest 2, guest 3");
    world_destroy(world);
}
END_TEST

RUN_TESTS("heat", a_finisher_waits_three_seconds_for_the_server_bots,
          a_bot_that_finishes_waits_for_people_and_for_other_visiting_bots,
          a_tied_cup_names_all_its_winners,
          a_heat_starts_together_and_ranks_by_time_whatever_the_lag,
          points_add_up_over_a_cup_and_then_start_again, an_idle_player_blocks_no_heat,
          a_heat_closes_thirty_seconds_after_the_first_person_finishes,
          a_late_joiner_practises_and_a_finisher_who_leaves_keeps_their_place,
          server_bots_race_alone_but_keep_no_player_waiting,
          a_newcomer_does_not_inherit_a_place_on_the_podium)
