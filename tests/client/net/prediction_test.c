#include "client/net/session_requests.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static void race_over(const char *bad_link)
{
    World *world = world_create(world_settings("girders"));
    const InputTrack *route = world_route(world, SKILL_GOOD);
    Guest *spectator = world_watch(world, "practice", bad_link);
    Guest *player = world_play(world, "practice", route, bad_link);
    RUN_UNTIL(world, 30, player->result_count == 1 && spectator->result_count == 1);
    assert_same_as_offline(player, &player->results[0], route);
    assert_same_as_offline(spectator, &spectator->results[0], route);
    ck_assert_uint_eq(player->status->stats.corrections, 0);
    ck_assert_uint_eq(player->status->stats.rejected + spectator->status->stats.rejected, 0);
    world_destroy(world);
}

START_TEST(a_run_gives_the_offline_result_over_any_link)
{
    race_over("");
    race_over("rtt=200,loss=10");
    race_over("rtt=120,jitter=40,loss=10,burst=4,duplicate=10,reorder=10");
    ck_assert_uint_gt(network_datagrams(), 1000); /* ENet really ran on the in-memory network */
}
END_TEST

START_TEST(a_perturbed_state_is_corrected_exactly_once)
{
    World *world = world_create(world_settings("girders"));
    const InputTrack *route = world_route(world, SKILL_GOOD);
    Guest *player = world_play(world, "practice", route, "rtt=200,loss=10,jitter=30");
    Prediction *prediction = &player->session->prediction;
    RUN_UNTIL(world, 10, prediction->state.progress.ticks >= 60);
    prediction->state.race.racers[0].body.pos.x += 0.25;

    RUN_UNTIL(world, 3, player->status->stats.corrections == 1);
    ck_assert_double_gt(vec_length(prediction->offsets[0]),
                        0.05); /* the error fades, it does not jump */
    RUN_UNTIL(world, 20, player->result_count == 1 && prediction->finish_confirmed);
    assert_same_as_offline(player, &player->results[0], route);
    ck_assert_uint_eq(player->status->stats.corrections, 1);
    ck_assert_uint_eq(game_hash(&prediction->state, &player->session->course->level),
                      player->results[0].hash);
    ck_assert_double_lt(vec_length(prediction->offsets[0]), 1e-3);
    world_destroy(world);
}
END_TEST

/* Makes the client send inputs for twice as many ticks as have passed. */
static void hurry(Guest *guest, uint32_t room_tick)
{
    Prediction *prediction = &guest->session->prediction;
    const Progress *progress = &prediction->state.progress;
    while (room_tick > prediction->id.start && !progress->finished &&
           progress->ticks < 2 * (room_tick - prediction->id.start))
        prediction_step(prediction, input_track_at(guest->track, progress->ticks).seats[0],
                        &guest->session->course->level);
}

START_TEST(inputs_at_twice_the_rate_gain_nothing)
{
    World *world = world_create(world_settings("girders"));
    const InputTrack *route = world_route(world, SKILL_FAIR);
    Guest *player = world_play(world, "practice", route, "");
    RUN_UNTIL(world, 5, player->session->prediction.accepted);
    const Run *run = world_member(world, player)->run;
    uint32_t most_early = 0;
    for (int step = 0; step < 30 * WORLD_HZ && player->result_count == 0; step++) {
        hurry(player, world->server->tick);
        world_step(world);
        const uint32_t age = run_age(run, world->server->tick);
        ck_assert(run->confirmed.progress.ticks <= age);
        if (run->seats[0].received > age + most_early)
            most_early = run->seats[0].received - age;
    }
    ck_assert_uint_ge(most_early, INPUT_WINDOW - 2);
    ck_assert_uint_le(most_early, INPUT_WINDOW);
    ck_assert_int_eq(player->result_count, 1);
    ck_assert_uint_ge(player->result_tick, run->start + player->results[0].ticks);
    assert_same_as_offline(player, &player->results[0], route);
    world_destroy(world);
}
END_TEST

static void freeze(World *world, bool *frozen, double seconds)
{
    *frozen = true;
    world_run(world, seconds);
    *frozen = false;
}

static void assert_plays_normally(World *world, Guest *player)
{
    world_run(world, 3);
    const uint32_t corrections = player->status->stats.corrections;
    const int results = player->result_count;
    session_restart(player->session);
    RUN_UNTIL(world, 20, player->result_count > results);
    assert_same_as_offline(player, &player->results[results], player->track);
    ck_assert_uint_eq(player->status->stats.corrections, corrections);
    ck_assert_double_eq_tol(player->status->stats.lead, player->status->stats.lead_target, 3);
}

START_TEST(a_frozen_server_changes_no_result)
{
    for (int seconds = 1; seconds <= 5; seconds += 4) {
        World *world = world_create(world_settings("girders"));
        const InputTrack *route = world_route(world, SKILL_FAIR);
        Guest *player = world_play(world, "practice", route, "rtt=80");
        world_run(world, 2);
        freeze(world, &world->frozen, seconds);
        const Progress *progress = &player->session->prediction.state.progress;
        const uint32_t ticks = progress->ticks;
        world_run(world, 0.5);
        ck_assert_uint_le(progress->ticks - ticks, TICK_HZ / 2); /* no leap on a held input */
        RUN_UNTIL(world, 20, player->result_count == 1);
        assert_same_as_offline(player, &player->results[0], route);
        ck_assert_uint_eq(player->status->stats.corrections, 0);
        ck_assert_double_eq_tol((double)world->tick_timer.dropped,
                                seconds * TICK_HZ - CATCH_UP_TICKS, 2);
        assert_plays_normally(world, player);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_client_frozen_for_a_second_loses_nothing)
{
    World *world = world_create(world_settings("girders"));
    const InputTrack *route = world_route(world, SKILL_FAIR);
    Guest *player = world_play(world, "practice", route, "rtt=80");
    world_run(world, 2);
    freeze(world, &player->frozen, 1);
    RUN_UNTIL(world, 20, player->result_count == 1);
    assert_same_as_offline(player, &player->results[0], route);
    ck_assert_uint_eq(player->status->stats.corrections, 0);
    assert_plays_normally(world, player);
    world_destroy(world);
}
END_TEST

START_TEST(a_client_frozen_for_five_seconds_plays_on)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", world_route(world, SKILL_FAIR), "rtt=80");
    world_run(world, 2);
    const Run *run = world_member(world, player)->run;
    const uint32_t start = run->start;
    freeze(world, &player->frozen, 5);
    ck_assert_uint_eq(run_age(run, world->server->tick) - run->confirmed.progress.ticks,
                      INPUT_WINDOW);
    world_run(world, 2);
    ck_assert_uint_eq(run->start, start);
    ck_assert_uint_eq(run_age(run, world->server->tick), run->confirmed.progress.ticks);
    ck_assert(!player->session->prediction.wants_state);
    assert_plays_normally(world, player);
    world_destroy(world);
}
END_TEST

START_TEST(others_see_a_late_run_go_on_for_fifteen_ticks)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", world_route(world, SKILL_ACE), "");
    world_run(world, 1);
    const Run *run = world_member(world, player)->run;
    freeze(world, &player->frozen, 1);
    ck_assert_uint_eq(run_shown(run)->progress.ticks, run->confirmed.progress.ticks + 15);
    world_destroy(world);
}
END_TEST

START_TEST(restarting_at_the_line_keeps_the_result)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", world_route(world, SKILL_ACE), "rtt=300");
    RUN_UNTIL(world, 20, player->session->prediction.state.progress.finished);
    session_restart(player->session);
    RUN_UNTIL(world, 10, player->result_count == 2);
    ck_assert_uint_eq(player->results[0].hash, player->results[1].hash);
    world_destroy(world);
}
END_TEST

START_TEST(a_result_comes_with_its_inputs_even_after_a_restart)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", world_route(world, SKILL_ACE), "rtt=100");
    Session *session = player->session;
    RUN_UNTIL(world, 20, player->result_count == 1);
    const Result result = player->results[0];
    session_restart(session);
    RUN_UNTIL(world, 5, session->prediction.id.start != result.start);

    session_add_event(session, (SessionEvent){EVENT_RESULT, .result = result});
    SessionEvent event;
    ck_assert(session_poll(session, &event));
    ck_assert_ptr_nonnull(event.inputs);
    assert_same_as_offline(player, &result, event.inputs);
    world_destroy(world);
}
END_TEST

RUN_TESTS("prediction", a_run_gives_the_offline_result_over_any_link,
          a_perturbed_state_is_corrected_exactly_once, inputs_at_twice_the_rate_gain_nothing,
          a_frozen_server_changes_no_result, a_client_frozen_for_a_second_loses_nothing,
          a_client_frozen_for_five_seconds_plays_on, others_see_a_late_run_go_on_for_fifteen_ticks,
          restarting_at_the_line_keeps_the_result,
          a_result_comes_with_its_inputs_even_after_a_restart)
