#include "server/bots/route_worker.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

static const int64_t midnight = 1804636800; /* as 10 March 2027 begins */

static bool plays(const World *world, const char *room, const char *course)
{
    return strcmp(room_course(world_room(world, room))->course->name, course) == 0;
}

static bool hosts(const World *world, CourseHash hash)
{
    const RoomManager *room_manager = &world->server->room_manager;
    for (size_t i = 0; i < room_manager->hosted_count; i++)
        if (course_hash_equal(room_manager->hosted_courses[i]->course->hash, hash))
            return true;
    return false;
}

static World *open_before_midnight(const char *course)
{
    World *world = world_create(world_settings(course));
    world->server->date = midnight - 1;
    world_run(world, 0.1);
    return world;
}

START_TEST(midnight_brings_a_new_course_and_board_once_the_runs_are_over)
{
    World *world = open_before_midnight("daily");
    RUN_UNTIL(world, 2, plays(world, "practice", "daily-2027-03-09"));
    HostedCourse *old = world_room(world, "practice")->rotation.active.rotation[0];
    const CourseHash old_hash = old->course->hash;
    RouteWorker worker = {.room_manager = &world->server->room_manager};
    while (old->routes.state == ROUTES_PENDING)
        route_worker_update(&worker);
    route_worker_stop(&worker);
    const uint32_t par = hosted_course_par(old);
    InputTrack route = input_track_copy(&old->routes.by_skill[SKILL_ACE].track);
    Guest *player = world_play(world, "practice", &route, "");
    world_run(world, 5);

    world->server->date = midnight;
    RUN_UNTIL(world, 2, plays(world, "race", "daily-2027-03-10"));
    RUN_UNTIL(world, 60, player->saved_count == 1);
    ck_assert(plays(world, "practice", "daily-2027-03-09"));
    ck_assert_uint_eq(player->results[0].time_ms, par);

    RUN_UNTIL(world, 5, strcmp(player->status->round.course, "daily-2027-03-10") == 0);
    ck_assert(!course_hash_equal(player->status->round.hash, old_hash));
    RUN_UNTIL(world, 2, !hosts(world, old_hash));
    world_destroy(world);
    input_track_destroy(&route);
}
END_TEST

START_TEST(an_empty_server_finishes_the_rollover_before_it_sleeps)
{
    World *world = open_before_midnight("daily");
    RUN_UNTIL(world, 3, server_can_sleep(world->server));
    const CourseHash old_hash = room_course(world_room(world, "race"))->course->hash;
    world->server->date = midnight;
    server_advance(world->server, 1, world->now);
    RUN_UNTIL(world, 3, server_can_sleep(world->server));
    ck_assert(plays(world, "race", "daily-2027-03-10"));
    ck_assert(!hosts(world, old_hash));
    world_destroy(world);
}
END_TEST

START_TEST(a_day_that_is_named_by_its_date_stays)
{
    World *world = open_before_midnight("daily-2027-03-09");
    world->server->date = midnight;
    world_run(world, 2);
    ck_assert(plays(world, "practice", "daily-2027-03-09"));
    world_destroy(world);
}
END_TEST

RUN_TESTS("rollover", midnight_brings_a_new_course_and_board_once_the_runs_are_over,
          an_empty_server_finishes_the_rollover_before_it_sleeps,
          a_day_that_is_named_by_its_date_stays)
