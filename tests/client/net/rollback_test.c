#include "client/net/session_requests.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

#include <string.h>

/* A floor, with a finish that takes a few seconds of running to reach. */
#define MAP_STROLL(seats)                                                           \
    MAP_OF("{'name':'seats','type':'int','value':" #seats "}",                      \
           MAP_LAYER("{'class':'start','point':true,'x':0,'y':-6},"                 \
                     "{'class':'finish','x':600,'y':-200,'width':10,'height':200}," \
                     "{'class':'solid','x':-2000,'y':0,'width':6000,'height':10}"))

typedef struct {
    World *world;
    Guest *ann, *bo;
} Pair;

/* Returns once both have played a second of their run. Without a track they press keys at random.
 */
static Pair start_pair(const char *course, const InputTrack *track)
{
    World *world = world_create(world_settings(course));
    const Pair pair = {world, world_take_seat(world, "crew", 0, track, TEAM_LINK),
                       world_take_seat(world, "crew", 1, track, TEAM_LINK)};
    pair.ann->mashing = pair.bo->mashing = !track;
    RUN_UNTIL(world, 10, pair.ann->session->prediction.played > TICK_HZ);
    return pair;
}

static InputTrack all_run_right(int seats)
{
    RunInput input = {0};
    for (int seat = 0; seat < seats; seat++)
        input.seats[seat].move = AXIS_MAX;
    InputTrack track = {0};
    input_track_set(&track, 0, input);
    return track;
}

/* Whether the server has lately vouched for the guest's confirmed state. */
static bool is_in_step(const World *world, const Guest *guest)
{
    const Prediction *prediction = &guest->session->prediction;
    const Run *run = world_member(world, guest)->run;
    const uint32_t age = run_age(run, world->server->tick);
    return prediction->id.start == run->start && !prediction->wants_state && !prediction->has_ack &&
           prediction->checked + TICK_HZ / 4 > age &&
           run->seats[prediction->team.crew.seat].received >= age;
}

START_TEST(twenty_teams_on_a_bad_link_get_the_offline_time_and_hash)
{
    const ScriptTrial trial = trial_team_script("leg-up", TEAM_LINK, 20);
    ck_assert_int_eq(trial.exact, 20);
    ck_assert_uint_eq(trial.corrections, 0);
}
END_TEST

START_TEST(so_does_a_crane_for_two)
{
    const ScriptTrial trial = trial_team_script("quay-duo", TEAM_LINK, 2);
    ck_assert_int_eq(trial.exact, 2);
    ck_assert_uint_eq(trial.corrections, 0);
}
END_TEST

START_TEST(at_50_ms_from_the_server_both_bodies_are_drawn_near_the_truth)
{
    for (int mashing_seconds = 0; mashing_seconds <= 60; mashing_seconds += 60) {
        const AccuracyTrial trial = trial_team_accuracy("leg-up", "rtt=100", mashing_seconds);
        ck_assert_uint_gt(trial.frames, 3000);
        ck_assert_double_le(trial.own_95, 0.15);
        ck_assert_double_le(trial.partner_95, 1);
    }
}
END_TEST

START_TEST(with_one_seat_dark_the_other_plays_on_and_the_saved_replay_verifies)
{
    InputTrack track = all_run_right(2);
    const Pair pair = start_pair(map_file("stroll.tmj", MAP_STROLL(2)), &track);
    World *world = pair.world;
    const Prediction *ann = &pair.ann->session->prediction;
    const Run *run = world_member(world, pair.ann)->run;
    const uint32_t played = ann->played;
    network_cut(pair.bo->machine, true);
    world_run(world, 0.2);
    const uint32_t heard = run->seats[1].received;
    world_run(world, 1.8);
    network_cut(pair.bo->machine, false);
    ck_assert_uint_ge(ann->played, played + 2 * TICK_HZ - 3);
    ck_assert_uint_eq(run_age(run, world->server->tick) - run->confirmed.progress.ticks,
                      TICK_HZ / 2);

    RUN_UNTIL(world, 30, pair.ann->saved_count == 1 && pair.bo->result_count == 1);
    RUN_UNTIL(world, 5, session_replay(pair.ann->session, DOWNLOAD_RECORD));
    const Replay *replay = session_replay(pair.ann->session, DOWNLOAD_RECORD);
    RunState state;
    Error error;
    ck_assert_msg(replay_verify(replay, &state, &error), "%s", error.text);
    ck_assert_uint_eq(replay->hash, pair.bo->results[0].hash);
    ck_assert_int_eq(input_track_at(&replay->track, heard + TICK_HZ - 1).seats[1].move, AXIS_MAX);
    ck_assert_int_eq(input_track_at(&replay->track, heard + TICK_HZ).seats[1].move, 0);
    ck_assert_int_eq(input_track_at(&replay->track, heard + TICK_HZ).seats[0].move, AXIS_MAX);
    /* The dark seat learns what was made up for it from the inputs alone. */
    ck_assert_uint_eq(pair.ann->status->stats.corrections + pair.bo->status->stats.corrections, 0);
    assert_same_as_offline(pair.bo, &pair.bo->results[0], &pair.bo->session->prediction.track);
    world_destroy(world);
    input_track_destroy(&track);
}
END_TEST

START_TEST(a_seat_that_was_away_for_long_rejoins_the_run_under_way)
{
    const Pair pair = start_pair("leg-up", NULL);
    const uint32_t start = pair.ann->session->prediction.id.start;
    network_cut(pair.bo->machine, true);
    world_run(pair.world, 15);
    network_cut(pair.bo->machine, false);
    RUN_UNTIL(pair.world, 10, is_in_step(pair.world, pair.bo) && is_in_step(pair.world, pair.ann));
    ck_assert_uint_eq(pair.bo->session->prediction.id.start, start);
    ck_assert_uint_gt(pair.bo->status->stats.corrections, 0);
    ck_assert_uint_eq(pair.ann->status->stats.corrections, 0);
    ck_assert_ptr_null(prediction_inputs_of(&pair.bo->session->prediction, start));
    world_destroy(pair.world);
}
END_TEST

START_TEST(a_confirmed_state_that_has_gone_wrong_is_replaced)
{
    const Pair pair = start_pair("leg-up", NULL);
    pair.bo->session->prediction.team.confirmed.race.respawns += 5;
    RUN_UNTIL(pair.world, 3, pair.bo->status->stats.corrections > 0);
    world_run(pair.world, 1);
    RUN_UNTIL(pair.world, 3, is_in_step(pair.world, pair.bo));
    ck_assert_uint_eq(pair.bo->status->stats.corrections, 1);
    world_destroy(pair.world);
}
END_TEST

START_TEST(any_seat_restarts_the_team_once_and_a_leaver_ends_the_run)
{
    const Pair pair = start_pair("leg-up", NULL);
    const Prediction *ann = &pair.ann->session->prediction;
    const uint32_t start = ann->id.start;
    const uint32_t begun = world_member(pair.world, pair.ann)->runs_begun;
    session_restart(pair.bo->session);
    RUN_UNTIL(pair.world, 5, ann->id.start > start && ann->played > TICK_HZ);
    ck_assert_uint_eq(pair.bo->session->prediction.id.start, ann->id.start);
    ck_assert_uint_eq(world_member(pair.world, pair.ann)->runs_begun, begun + 1);
    session_team_leave(pair.bo->session);
    RUN_UNTIL(pair.world, 3, !ann->active && !pair.bo->session->prediction.active);
    world_destroy(pair.world);
}
END_TEST

START_TEST(a_spectator_sees_every_seat_and_other_teams_are_rivals)
{
    InputTrack track = all_run_right(4);
    World *world = world_create(world_settings(map_file("stroll.tmj", MAP_STROLL(4))));
    for (int i = 0; i < 8; i++)
        world_take_seat(world, i < 4 ? "red" : "blue", i % 4, &track, "rtt=40");
    const Guest *spectator = world_watch(world, "team", "rtt=40");
    session_follow(spectator->session, "guest 3");
    const Guest *third = &world->guests[2];
    RUN_UNTIL(world, 10, third->session->prediction.played > 2 * TICK_HZ);

    const Guest *const viewers[] = {third, spectator};
    for (int i = 0; i < 2; i++) {
        Scene scene;
        session_scene(viewers[i]->session, &scene);
        ck_assert(scene.has_focus && scene.focus_is_own == (i == 0));
        ck_assert_int_eq(scene.focus_seat, 2);
        ck_assert_int_eq(scene.rival_count, 4);
        for (int seat = 0; seat < 4; seat++) {
            ck_assert_str_eq(scene.focus_team[seat].name,
                             world_member(world, &world->guests[seat])->info.name);
            ck_assert_int_eq(scene.focus_input.seats[seat].move, AXIS_MAX);
            ck_assert_int_gt(strcmp(scene.rivals[seat].who.name, "guest 4"), 0);
            ck_assert(seat == 0 || scene.rivals[seat].pose.pos.x != scene.rivals[0].pose.pos.x);
        }
    }
    world_destroy(world);
    input_track_destroy(&track);
}
END_TEST

START_TEST(a_state_is_put_together_from_parts_in_any_order_but_never_from_two_states)
{
    static StateAssembly assembly;
    static const uint8_t head[STATE_BYTES_MAX] = {7};
    static const uint8_t tail[] = {8, 9};
    const RunId run = {1, 2000};
    ck_assert(!state_assembly_add(&assembly, &(StatePart){run, 50, 0, 1, {head, sizeof head}}));
    ck_assert(!state_assembly_add(&assembly, &(StatePart){run, 53, 1, 1, {tail, sizeof tail}}));
    ck_assert(state_assembly_add(&assembly, &(StatePart){run, 53, 0, 1, {head, sizeof head}}));
    ck_assert_uint_eq(assembly.size, STATE_BYTES_MAX + 2);
    ck_assert_mem_eq(assembly.bytes, head, sizeof head);
    ck_assert_mem_eq(assembly.bytes + sizeof head, tail, sizeof tail);
}
END_TEST

RUN_TESTS("rollback", twenty_teams_on_a_bad_link_get_the_offline_time_and_hash,
          so_does_a_crane_for_two, at_50_ms_from_the_server_both_bodies_are_drawn_near_the_truth,
          with_one_seat_dark_the_other_plays_on_and_the_saved_replay_verifies,
          a_seat_that_was_away_for_long_rejoins_the_run_under_way,
          a_confirmed_state_that_has_gone_wrong_is_replaced,
          any_seat_restarts_the_team_once_and_a_leaver_ends_the_run,
          a_spectator_sees_every_seat_and_other_teams_are_rivals,
          a_state_is_put_together_from_parts_in_any_order_but_never_from_two_states)
