#include "client/net/session_requests.h"
#include "tests/support/errors.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUN_TICKS_MAX = 300 * TICK_HZ };

START_TEST(a_spectator_who_joins_in_mid_run_draws_the_load_within_two_centimetres)
{
    static Vec2 truth[RUN_TICKS_MAX];
    World *world = world_create(world_settings("quay"));
    const InputTrack *route = world_route(world, SKILL_ACE);
    Guest *driver = world_play(world, "crane", route, "rtt=100,loss=5");
    RUN_UNTIL(world, 5, driver->session->prediction.accepted);
    const Run *run = world_member(world, driver)->run;
    const Level *level = &world->hosted->course->level;
    Guest *spectator = NULL;
    Errors errors = {0};
    while (!spectator || spectator->result_count == 0) {
        world_step(world);
        const uint32_t ticks = run->confirmed.progress.ticks;
        ck_assert(run_age(run, world->server->tick) < RUN_TICKS_MAX);
        truth[ticks] = crane_load(&run->confirmed.crane, level);
        if (!spectator && ticks >= 20 * TICK_HZ)
            spectator = world_watch(world, "crane", "rtt=100,loss=5");
        Scene scene = {0};
        if (spectator)
            session_scene(spectator->session, &scene);
        const double age = scene.focus_tick - run->start;
        if (!scene.has_focus || age + 1 > ticks)
            continue;
        const Vec2 real = vec_lerp(truth[(int)age], truth[(int)age + 1], age - floor(age));
        errors_add(&errors, vec_distance(crane_load(&scene.focus.crane, level), real));
        ck_assert(spectator->status->stats.delay <= 0.2);
    }
    printf("load error, 99th percentile: %.4f m\n", errors_percentile(&errors, 99));
    ck_assert_uint_gt(errors.count, 30 * WORLD_HZ);
    ck_assert_double_le(errors_percentile(&errors, 99), 0.02);
    assert_same_as_offline(spectator, &spectator->results[0], route);
    ck_assert_uint_eq(driver->status->stats.corrections, 0);
    free(errors.values);
    world_destroy(world);
}
END_TEST

/* A boom of 900 m far from the origin, a rope of nearly 190 m, and a ship in a heavy sea. */
static const char *const giant_task = MAP_OF(
    "{'name':'kit','type':'string','value':'crane'},"
    "{'name':'start_swing','type':'float','value':20}",
    MAP_LAYER("{'class':'boom','x':20000,'y':-1900,'width':9000,'height':10},"
              "{'class':'ship','x':28000,'y':0,'width':1000,'height':100,'properties':["
              "{'name':'heave','type':'float','value':3},{'name':'roll','type':'float','value':2},"
              "{'name':'heave_period','type':'float','value':5}]},"
              "{'class':'box','x':28700,'y':-100,'width':200,'height':100},"
              "{'class':'solid','x':20000,'y':0,'width':1000,'height':100},"
              "{'class':'cell','x':20100,'y':-100,'width':200,'height':100}"));

START_TEST(a_spectator_draws_a_giant_tasks_load_and_ship_within_two_centimetres)
{
    enum { TICKS = 8 * TICK_HZ };
    static Vec2 loads[TICKS + TICK_HZ], goals[TICKS + TICK_HZ];
    World *world = world_create(world_settings(map_file("giant.tmj", giant_task)));
    const Level *level = &world->hosted->course->level;
    Guest *driver = world_play(world, "crane", NULL, "");
    RUN_UNTIL(world, 5, driver->session->prediction.accepted);
    const Run *run = world_member(world, driver)->run;
    Guest *spectator = world_watch(world, "crane", "rtt=100");
    int frames = 0;
    for (uint32_t ticks = 0; ticks < TICKS; world_step(world)) {
        ticks = run->confirmed.progress.ticks;
        loads[ticks] = crane_load(&run->confirmed.crane, level);
        goals[ticks] = crane_goal(&run->confirmed.crane, level);
        Scene scene = {0};
        session_scene(spectator->session, &scene);
        const double age = scene.focus_tick - run->start;
        if (!scene.has_focus || age < 2 * TICK_HZ || age + 1 > ticks)
            continue;
        const int tick = (int)age;
        const Vec2 load = vec_lerp(loads[tick], loads[tick + 1], age - tick);
        const Vec2 goal = vec_lerp(goals[tick], goals[tick + 1], age - tick);
        ck_assert_double_le(vec_distance(crane_load(&scene.focus.crane, level), load), 0.02);
        ck_assert_double_le(vec_distance(crane_goal(&scene.focus.crane, level), goal), 0.02);
        frames++;
    }
    ck_assert_int_gt(frames, 5 * WORLD_HZ);
    world_destroy(world);
}
END_TEST

START_TEST(a_state_with_the_most_boxes_fits_a_snapshot)
{
    Level level = level_for_kit(KIT_CRANE, RULESET_1);
    level.task.drawn = true;
    level.task.box_count = TASK_BOXES_MAX;
    RunState state;
    game_start(&state, &level);
    state.progress.stage = TASK_BOXES_MAX;
    state.progress.finished = true;
    for (int box = 0; box < TASK_BOXES_MAX; box++)
        state.crane.landings[box] = (Landing){.time_ms = UINT32_MAX, .strikes = UINT32_MAX};
    uint8_t bytes[STATE_BYTES_MAX];
    const size_t size = game_save(&state, &level, false, bytes, sizeof bytes);
    RunState loaded;
    ck_assert(size > 0 && game_load(&loaded, &level, false, bytes, size));
    ck_assert_uint_eq(loaded.crane.landings[TASK_BOXES_MAX - 1].time_ms, UINT32_MAX);
}
END_TEST

static bool is_following(const Guest *spectator, const char *name)
{
    Scene scene;
    session_scene(spectator->session, &scene);
    return strcmp(scene.has_focus ? scene.focus_who.name : "", name) == 0;
}

static World *crane_room_with_a_bot(void)
{
    ServerSettings settings = world_settings("quay");
    settings.bots = 1;
    return world_create(settings);
}

START_TEST(a_key_steps_through_the_operators_people_first)
{
    World *world = crane_room_with_a_bot();
    Guest *spectator = world_watch(world, "crane", "");
    RUN_UNTIL(world, 2, is_following(spectator, "Barnacle"));
    world_join(world, (SessionConfig){.room = "crane", .name = "one"}, "");
    RUN_UNTIL(world, 2, is_following(spectator, "one"));
    world_join(world, (SessionConfig){.room = "crane", .name = "two"}, "");
    world_run(world, 1);

    static const char *const order[] = {"two", "Barnacle", "one"};
    for (int i = 0; i < 3; i++) {
        session_follow_next(spectator->session, 1);
        RUN_UNTIL(world, 1, is_following(spectator, order[i]));
    }
    session_follow_next(spectator->session, -1);
    RUN_UNTIL(world, 1, is_following(spectator, "Barnacle"));
    world_destroy(world);
}
END_TEST

START_TEST(a_key_skips_runs_that_are_over_while_any_other_is_not)
{
    World *world = world_create(world_settings("girders"));
    Guest *spectator = world_watch(world, NULL, "");
    Guest *done = world_join(world, (SessionConfig){.name = "done"}, "");
    done->track = world_route(world, SKILL_ACE);
    Guest *one = world_join(world, (SessionConfig){.name = "one"}, "");
    Guest *two = world_join(world, (SessionConfig){.name = "two"}, "");
    RUN_UNTIL(world, 60, done->result_count > 0);
    session_follow(spectator->session, "one");
    RUN_UNTIL(world, 1, is_following(spectator, "one"));
    for (int i = 0; i < 4; i++) {
        session_follow_next(spectator->session, 1);
        RUN_UNTIL(world, 1, is_following(spectator, i % 2 ? "one" : "two"));
    }
    world_leave(one);
    world_leave(two);
    session_follow(spectator->session, "nobody");
    world_run(world, 1);
    session_follow_next(spectator->session, 1);
    RUN_UNTIL(world, 1, is_following(spectator, "done"));
    world_destroy(world);
}
END_TEST

static uint16_t followed_slot(const Guest *spectator)
{
    Scene scene;
    session_scene(spectator->session, &scene);
    return scene.has_focus ? scene.focus_who.slot : NO_SLOT;
}

START_TEST(a_slot_picks_one_of_two_namesakes_and_an_empty_one_leaves_it_to_the_server)
{
    World *world = world_create(world_settings("girders"));
    Guest *spectator = world_watch(world, NULL, "");
    const Guest *first = world_join(world, (SessionConfig){.name = "twin"}, "");
    RUN_UNTIL(world, 2, is_following(spectator, "twin"));
    const Guest *second = world_join(world, (SessionConfig){.name = "twin"}, "");
    world_run(world, 1);
    const uint16_t runless[] = {spectator->status->slot, NO_SLOT};
    for (int i = 0; i < 2; i++) {
        session_follow_slot(spectator->session, second->status->slot);
        RUN_UNTIL(world, 1, followed_slot(spectator) == second->status->slot);
        session_follow_slot(spectator->session, runless[i]);
        RUN_UNTIL(world, 1, followed_slot(spectator) == first->status->slot);
    }
    world_destroy(world);
}
END_TEST

START_TEST(following_a_name_waits_for_that_player_and_stays_across_restarts)
{
    World *world = crane_room_with_a_bot();
    Guest *spectator = world_watch(world, "crane", "");
    session_follow(spectator->session, "late");
    world_run(world, 2);
    ck_assert(is_following(spectator, ""));

    for (int visit = 0; visit < 2; visit++) {
        Guest *late = world_join(world, (SessionConfig){.room = "crane", .name = "late"}, "");
        RUN_UNTIL(world, 2, is_following(spectator, "late"));
        session_restart(late->session);
        world_run(world, 1);
        ck_assert(is_following(spectator, "late"));

        const Standings *standings = &late->status->standings;
        ck_assert_int_eq(standings->watcher_count, 1);
        ck_assert_str_eq(session_player_info(late->session, standings->watchers[0]).name,
                         "guest 1");
        world_leave(late);
        RUN_UNTIL(world, 2, is_following(spectator, ""));
    }
    world_destroy(world);
}
END_TEST

RUN_TESTS("spectator", a_spectator_who_joins_in_mid_run_draws_the_load_within_two_centimetres,
          a_spectator_draws_a_giant_tasks_load_and_ship_within_two_centimetres,
          a_state_with_the_most_boxes_fits_a_snapshot,
          a_key_steps_through_the_operators_people_first,
          a_key_skips_runs_that_are_over_while_any_other_is_not,
          a_slot_picks_one_of_two_namesakes_and_an_empty_one_leaves_it_to_the_server,
          following_a_name_waits_for_that_player_and_stays_across_restarts)
