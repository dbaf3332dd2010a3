#include "client/net/session_requests.h"
#include "server/room/heat.h"
#include "server/room/rotation.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

static World *world_of_three_courses(void)
{
    ServerSettings settings = world_settings("girders");
    for (const CatalogueEntry *entry = catalogue; settings.courses.count < 3; entry++)
        if (kit_game(entry->kit) == GAME_RACE && strcmp(entry->name, "girders") != 0)
            settings.courses.items[settings.courses.count++] = entry->name;
    return world_create(settings);
}

static bool is_on(const Guest *guest, int choice)
{
    return strcmp(guest->status->round.course, guest->status->lobby.choices[choice].name) == 0;
}

START_TEST(the_vote_picks_the_course_after_the_podium)
{
    World *world = world_of_three_courses();
    Guest *guest = world_play(world, "race", world_route(world, SKILL_ACE), "");
    const VoteStatus *vote_status = &guest->status->lobby.vote_status;
    RUN_UNTIL(world, 20, guest->status->round.phase == PHASE_WARMUP && guest->session->course);
    world_run(world, 0.5);
    ck_assert_int_eq(vote_status->next, 1);
    session_vote(guest->session, 2);
    Error error;
    ck_assert(heat_start_now(world_room(world, "race"), &error));
    ck_assert(!heat_start_now(world_room(world, "race"), &error));
    RUN_UNTIL(world, 30, guest->status->round.phase == PHASE_PODIUM);
    ck_assert(is_on(guest, 0) && vote_status->own == 2 && vote_status->votes[2] == 1);
    RUN_UNTIL(world, 7, is_on(guest, 2) && vote_status->current == 2);
    ck_assert(vote_status->own == NO_CHOICE && vote_status->votes[2] == 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_majority_waits_for_a_run_but_not_for_idlers)
{
    World *world = world_of_three_courses();
    Guest *runner = world_play(world, "practice", world_route(world, SKILL_NOVICE), "");
    Guest *first = world_play(world, "practice", NULL, "");
    Guest *second = world_play(world, "practice", NULL, "");
    const VoteStatus *vote_status = &runner->status->lobby.vote_status;
    world_run(world, 0.5);
    const Member *member = world_member(world, runner);
    RUN_UNTIL(world, 10, member->presence.active > member->run->start);
    session_vote(first->session, 1);
    session_vote(first->session, 1);
    world_run(world, 0.5);
    ck_assert(vote_status->votes[1] == 1 && vote_status->needed == 2 && !vote_status->decided);
    session_vote(second->session, 1);
    RUN_UNTIL(world, 1, vote_status->decided);
    ck_assert_int_eq(vote_status->running, 1);
    RUN_UNTIL(world, 60, runner->result_count > 0);
    ck_assert_uint_gt(runner->results[0].ticks, VOTE_NOTICE_TICKS + 2 * TICK_HZ);
    assert_same_as_offline(runner, &runner->results[0], runner->track);
    RUN_UNTIL(world, 3, is_on(runner, 1));
    world_destroy(world);
}
END_TEST

static Input fidget(void *context, const RunState *state, const Course *course)
{
    (void)context;
    (void)course;
    return (Input){.reel = state->progress.ticks % 2 ? AXIS_MAX : -AXIS_MAX};
}

START_TEST(a_run_that_never_ends_holds_the_host_up_for_the_time_limit)
{
    World *world = world_of_three_courses();
    Guest *guest = world_join(world, (SessionConfig){.room = "practice", .input = fidget}, "");
    world_run(world, 1);
    Room *room = world_room(world, "practice");
    Error error;
    ck_assert(!rotation_skip_to(room, "nowhere", &error));
    ck_assert(rotation_skip_to(room, guest->status->lobby.choices[2].name, &error));
    world_run(world, room_level(room)->tuning.time_limit);
    ck_assert(is_on(guest, 0));
    RUN_UNTIL(world, 6, is_on(guest, 2));
    world_destroy(world);
}
END_TEST

START_TEST(a_course_that_the_host_picks_in_the_warm_up_is_the_next_heats)
{
    World *world = world_of_three_courses();
    Guest *guest = world_play(world, "race", NULL, "");
    world_run(world, 1);
    session_ready(guest->session);
    Room *room = world_room(world, "race");
    Error error;
    ck_assert(rotation_skip_to(room, guest->status->lobby.choices[2].name, &error));
    RUN_UNTIL(world, 6, is_on(guest, 2));
    world_run(world, 0.5);
    ck_assert(heat_start_now(room, &error));
    RUN_UNTIL(world, 4, guest->status->round.phase == PHASE_HEAT);
    ck_assert(is_on(guest, 2));
    world_destroy(world);
}
END_TEST

RUN_TESTS("vote", the_vote_picks_the_course_after_the_podium,
          a_majority_waits_for_a_run_but_not_for_idlers,
          a_run_that_never_ends_holds_the_host_up_for_the_time_limit,
          a_course_that_the_host_picks_in_the_warm_up_is_the_next_heats)
