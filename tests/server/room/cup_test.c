#include "client/net/session_requests.h"
#include "server/room/announcer.h"
#include "server/room/heat.h"
#include "tests/support/suite.h"
#include "tests/virtual/admin.h"

#include <string.h>

static ServerSettings evening_settings(void)
{
    const ServerSettings usual = server_settings_default();
    ServerSettings settings = world_settings("girders");
    settings.lobby = usual.lobby;
    settings.announce_joins = usual.announce_joins;
    settings.flight_seconds = usual.flight_seconds;
    settings.ceremony_seconds = usual.ceremony_seconds;
    return settings;
}

static bool in_phase(const Guest *guest, Phase phase)
{
    return guest->status->state == SESSION_JOINED && guest->status->round.phase == phase;
}

static Guest *arrive(World *world, const InputTrack *track)
{
    Guest *guest = world_play(world, "race", track, "");
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    return guest;
}

/* The ace's route, begun that many ticks late. The caller destroys it. */
static InputTrack late_route(World *world, uint32_t delay)
{
    const InputTrack *route = world_route(world, SKILL_ACE);
    InputTrack track = {0};
    for (uint32_t tick = 0; tick < 20 * TICK_HZ; tick++)
        input_track_set(&track, tick + delay, input_track_at(route, tick));
    return track;
}

static void ready_all(World *world)
{
    for (int i = 0; i < world->guest_count; i++)
        if (world->guests[i].session)
            session_ready(world->guests[i].session);
}

static void await_warmup(World *world, const Guest *guest)
{
    RUN_UNTIL(world, 60, in_phase(guest, PHASE_WARMUP));
    world_run(world, 0.2);
}

static void race_heat(World *world, const Guest *guest)
{
    await_warmup(world, guest);
    ready_all(world);
    RUN_UNTIL(world, 40, in_phase(guest, PHASE_PODIUM));
    world_run(world, 0.2);
}

START_TEST(a_lobby_lists_its_people_and_waits_until_they_are_ready)
{
    World *world = world_create(evening_settings());
    text_copy(world->server->link, LINK_SIZE, "https://example.org/");
    Guest *ann = arrive(world, NULL);
    Guest *bo = arrive(world, NULL);
    world_watch(world, "race", "");
    world_join(world, (SessionConfig){.room = "race", .bot = true}, "");
    session_ready(bo->session);
    world_run(world, 40);
    const Gathering *gathering = &ann->status->gathering;
    ck_assert(in_phase(ann, PHASE_WARMUP) && gathering->lobby && gathering->untimed);
    ck_assert(gathering->count == 3 && gathering->players == 2 && gathering->ready == 1);
    ck_assert(!gathering->people[0].ready && gathering->people[1].ready);
    ck_assert(gathering->people[2].spectator);
    ck_assert_str_eq(session_player_info(ann->session, gathering->people[2].slot).name, "guest 3");
    ck_assert_str_eq(gathering->link, "https://example.org/");
    ck_assert(world_member(world, ann)->has_run);

    session_unready(bo->session);
    RUN_UNTIL(world, 1, gathering->ready == 0);
    ready_all(world);
    RUN_UNTIL(world, 1, in_phase(ann, PHASE_COUNTDOWN));
    ck_assert(!gathering->lobby);
    ck_assert_uint_eq(gathering->flight_end - gathering->flight_start, 4 * TICK_HZ);
    ck_assert_uint_eq(ann->status->round.heat_start - gathering->flight_end, 3 * TICK_HZ);
    world_destroy(world);
}
END_TEST

START_TEST(a_majority_starts_the_timer_and_the_host_starts_the_cup)
{
    World *world = world_create(evening_settings());
    Guest *slow = arrive(world, NULL);
    session_ready(arrive(world, NULL)->session);
    session_ready(arrive(world, NULL)->session);
    RUN_UNTIL(world, 1, slow->status->gathering.ready == 2 && !slow->status->gathering.untimed);
    ck_assert_double_eq_tol(slow->status->round.phase_tick - world->server->tick, 30 * TICK_HZ, 30);
    run_admin_command(world, "{\"command\": \"start\"}");
    RUN_UNTIL(world, 1, slow->status->round.entrant);
    world_destroy(world);
}
END_TEST

START_TEST(somebody_who_does_nothing_holds_a_ready_player_up_only_for_a_while)
{
    World *world = world_create(evening_settings());
    arrive(world, NULL);
    Guest *keen = arrive(world, NULL);
    session_ready(keen->session);
    RUN_UNTIL(world, 60 + 30 + 1, keen->status->round.entrant);
    world_destroy(world);
}
END_TEST

static void race_as_released(bool bot)
{
    World *world = world_create(evening_settings());
    Room *room = world_room(world, "race");
    Guest *guest = world_join(world, (SessionConfig){.room = "race", .bot = bot}, "");
    guest->track = world_route(world, SKILL_ACE);
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    if (!bot)
        world_member(world, guest)->protocol = 1;
    RUN_UNTIL(world, 16, in_phase(guest, PHASE_COUNTDOWN));
    ck_assert_uint_le(room->heat.start - room->tick, 3 * TICK_HZ);
    room->heat.number = CUP_SIZE - 1;
    RUN_UNTIL(world, 20, in_phase(guest, PHASE_PODIUM));
    ck_assert(room->cup.table.over);
    ck_assert_uint_le(room->heat.phase_tick - room->tick, 6 * TICK_HZ);
    world_destroy(world);
}

START_TEST(bots_and_older_clients_get_no_lobby_flight_or_ceremony)
{
    race_as_released(true);
    race_as_released(false);
}
END_TEST

START_TEST(a_cup_ends_with_its_table_its_closest_finish_and_a_rematch)
{
    static const uint32_t delays[CUP_SIZE] = {96, 42, 66, 12}; /* against a steady 30 */
    World *world = world_create(evening_settings());
    InputTrack steady = late_route(world, 30), varied = {0};
    Guest *ann = arrive(world, &steady);
    Guest *bo = arrive(world, NULL);
    for (int heat = 0; heat < CUP_SIZE; heat++) {
        input_track_destroy(&varied);
        varied = late_route(world, delays[heat]);
        bo->track = &varied;
        race_heat(world, ann);
        ck_assert_int_eq(ann->status->gathering.flight_start != 0, heat == 0);
        ck_assert_int_eq(ann->status->gathering.ceremony_start != 0, heat == CUP_SIZE - 1);
    }
    const CupTable *cup = &bo->status->cup;
    ck_assert(cup->over && cup->heats == 4 && cup->count == 2);
    ck_assert(cup->rows[0].slot == ann->status->slot && cup->rows[0].points == 38);
    ck_assert(cup->own.place == 2 && cup->own.points == 34);
    ck_assert_mem_eq(cup->own.places, ((uint16_t[]){2, 2, 2, 1}), 4 * sizeof(uint16_t));
    ck_assert_str_eq(cup->courses[3], "girders");
    ck_assert_int_eq(cup->closest.heat, 2);
    ck_assert_double_eq_tol(cup->closest.times_ms[1] - cup->closest.times_ms[0], 200, 2);
    for (int i = 0; i < 2; i++) {
        RUN_UNTIL(world, 2, session_closest_replay(bo->session, i));
        const Replay *replay = session_closest_replay(bo->session, i);
        ck_assert_str_eq(replay->authors[0].name, i == 0 ? "guest 1" : "guest 2");
        ck_assert_uint_eq(replay->progress.time_ms, cup->closest.times_ms[i]);
    }

    session_rematch(ann->session);
    world_run(world, 15);
    ck_assert(in_phase(bo, PHASE_PODIUM) && bo->status->gathering.ready == 1);
    session_rematch(bo->session);
    RUN_UNTIL(world, 3, in_phase(bo, PHASE_COUNTDOWN));
    ck_assert(bo->status->round.heat == 1 && cup->heats == 0 && cup->closest.heat == 0);
    input_track_destroy(&steady);
    input_track_destroy(&varied);
    world_destroy(world);
}
END_TEST

START_TEST(a_podium_waits_a_while_for_those_who_have_not_voted)
{
    ServerSettings settings = evening_settings();
    settings.vote_seconds = server_settings_default().vote_seconds;
    settings.courses = (StringList){{"girders", "ropeway"}, 2};
    World *world = world_create(settings);
    const InputTrack *route = world_route(world, SKILL_ACE);
    Guest *ann = arrive(world, route);
    Guest *bo = arrive(world, route);
    race_heat(world, ann);
    session_vote(ann->session, 0);
    world_run(world, 10);
    ck_assert(in_phase(ann, PHASE_PODIUM));
    session_vote(bo->session, 0);
    RUN_UNTIL(world, 1, !in_phase(ann, PHASE_PODIUM));

    race_heat(world, ann);
    world_run(world, 15);
    ck_assert(in_phase(ann, PHASE_PODIUM));
    RUN_UNTIL(world, 2, !in_phase(ann, PHASE_PODIUM));
    world_destroy(world);
}
END_TEST

START_TEST(in_a_knockout_the_last_drops_out_and_watches)
{
    World *world = world_create(evening_settings());
    run_admin_command(world, "{\"command\": \"cup\", \"kind\": \"knockout\"}");
    InputTrack tracks[3];
    Guest *guests[3];
    for (uint32_t i = 0; i < 3; i++) {
        tracks[i] = late_route(world, 30 * i);
        guests[i] = arrive(world, &tracks[i]);
    }
    Guest *last = guests[2];
    RUN_UNTIL(world, 1, last->status->gathering.lobby && last->status->round.cup_size == 2);
    race_heat(world, last);
    ck_assert(last->status->gathering.knockout && last->status->round.cup_size == 2);
    ck_assert_str_eq(guests[0]->chat.text, "guest 3 is knocked out.");
    Guest *late = arrive(world, NULL);

    await_warmup(world, last);
    session_ready(guests[0]->session);
    session_ready(guests[1]->session);
    RUN_UNTIL(world, 6, in_phase(last, PHASE_HEAT));
    world_run(world, 1);
    ck_assert(!last->status->round.entrant && !late->status->round.entrant);
    Scene scene;
    session_scene(last->session, &scene);
    ck_assert(last->status->gathering.watching && scene.has_focus && !scene.focus_is_own);

    RUN_UNTIL(world, 20, last->status->cup.over && in_phase(last, PHASE_PODIUM));
    const CupTable *cup = &last->status->cup;
    ck_assert_int_eq(cup->count, 3);
    for (int i = 0; i < 3; i++) {
        ck_assert(cup->rows[i].slot == guests[i]->status->slot && cup->rows[i].place == i + 1);
        ck_assert_int_eq(cup->rows[i].out_in, i == 0 ? 0 : 3 - i);
    }
    ck_assert_int_eq(last->status->standings.cup_leader, guests[0]->status->slot);

    await_warmup(world, last);
    ck_assert(last->status->gathering.lobby && !last->status->gathering.watching);
    ready_all(world);
    RUN_UNTIL(world, 3, last->status->round.entrant && late->status->round.entrant);
    for (int i = 0; i < 3; i++)
        input_track_destroy(&tracks[i]);
    world_destroy(world);
}
END_TEST

START_TEST(a_big_knockout_has_one_winner_within_the_most_heats)
{
    enum { RACERS = 12 };
    ServerSettings settings = world_settings("girders");
    settings.knockout = true;
    World *world = world_create(settings);
    InputTrack tracks[RACERS];
    for (uint32_t i = 0; i < RACERS; i++) {
        tracks[i] = late_route(world, 30 + 3 * i);
        arrive(world, &tracks[i]);
    }
    const Guest *winner = &world->guests[0];
    const CupTable *cup = &winner->status->cup;
    for (int heat = 0; heat < CUP_HEATS_MAX; heat++) {
        ck_assert(!cup->over);
        race_heat(world, winner);
    }
    ck_assert(cup->over && cup->own.place == 1 && cup->rows[1].out_in == CUP_HEATS_MAX);
    for (int i = 0; i < RACERS; i++)
        input_track_destroy(&tracks[i]);
    world_destroy(world);
}
END_TEST

START_TEST(a_knockout_that_its_racers_desert_begins_again)
{
    ServerSettings settings = evening_settings();
    settings.knockout = true;
    World *world = world_create(settings);
    InputTrack slow = late_route(world, 60);
    Guest *out = arrive(world, &slow);
    Guest *leaver = arrive(world, world_route(world, SKILL_ACE));
    arrive(world, world_route(world, SKILL_ACE));
    race_heat(world, out);
    ck_assert_int_eq(out->status->cup.own.out_in, 1);
    world_leave(leaver);
    RUN_UNTIL(world, 8, out->status->gathering.lobby);
    ck_assert(out->status->round.heat == 1 && out->status->cup.heats == 0);
    input_track_destroy(&slow);
    world_destroy(world);
}
END_TEST

START_TEST(joins_and_leaves_are_announced_and_a_crowd_takes_few_lines)
{
    World *world = world_create(evening_settings());
    Guest *host = arrive(world, NULL);
    world_run(world, 3);
    Guest *friend = arrive(world, NULL);
    RUN_UNTIL(world, 4, strcmp(host->chat.text, "guest 2 joined.") == 0);
    ck_assert_int_eq(friend->heard[SENDER_SERVER], 0);
    world_leave(friend);
    RUN_UNTIL(world, 4, strcmp(host->chat.text, "guest 2 left.") == 0);
    for (int i = 0; i < 30; i++)
        world_play(world, "race", NULL, "");
    world_run(world, (double)ANNOUNCE_EVERY / TICK_HZ + 0.5);
    ck_assert_int_eq(host->heard[SENDER_SERVER], 3);
    ck_assert_ptr_nonnull(strstr(host->chat.text, " and 29 more joined."));
    ck_assert(host->status->gathering.total == 31 &&
              host->status->gathering.count == LISTED_PEOPLE_MAX);
    world_destroy(world);
}
END_TEST

RUN_TESTS("cup", a_lobby_lists_its_people_and_waits_until_they_are_ready,
          a_majority_starts_the_timer_and_the_host_starts_the_cup,
          somebody_who_does_nothing_holds_a_ready_player_up_only_for_a_while,
          bots_and_older_clients_get_no_lobby_flight_or_ceremony,
          a_cup_ends_with_its_table_its_closest_finish_and_a_rematch,
          a_podium_waits_a_while_for_those_who_have_not_voted,
          in_a_knockout_the_last_drops_out_and_watches,
          a_big_knockout_has_one_winner_within_the_most_heats,
          a_knockout_that_its_racers_desert_begins_again,
          joins_and_leaves_are_announced_and_a_crowd_takes_few_lines)
