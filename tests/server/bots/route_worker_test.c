#include "server/bots/route_worker.h"
#include "shared/bot/kept_routes.h"
#include "shared/store/memory_store.h"
#include "tests/support/suite.h"

static void host(RoomManager *room_manager, const char *course, uint32_t bots)
{
    ServerSettings settings = server_settings_default();
    settings.rooms[settings.room_count++] =
        (RoomSettings){"practice", .mode = MODE_PRACTICE, .bots = bots, .rotation = {{course}, 1}};
    RoomSet room_set;
    Error error;
    ck_assert_msg(room_set_load(&room_set, &settings, &error), "%s", error.text);
    room_manager_adopt(room_manager, &room_set, 10 * TICK_HZ - 1);
    room_set_clear(&room_set);
    room_tick(room_manager->rooms[0]);
    room_manager_collect(room_manager);
}

static void search_all(RouteWorker *worker)
{
    for (route_worker_update(worker); worker->job; route_worker_update(worker))
        job_wait(worker->job);
}

START_TEST(the_par_is_found_for_every_course_and_slower_routes_only_for_bots)
{
    jobs_start_threads();
    RecordQueue *records = records_create(memory_store_create(), &(Error){0});
    RoomManager room_manager;
    room_manager_open(&room_manager, 4, records);
    RouteWorker worker = {.room_manager = &room_manager};

    /* The room leaves its first course while that is being searched. */
    host(&room_manager, "girders", 0);
    route_worker_update(&worker);
    host(&room_manager, "bridge", 0);
    while (room_manager.hosted_count > 1) {
        room_tick(room_manager.rooms[0]);
        room_manager_collect(&room_manager);
    }
    search_all(&worker);
    const HostedCourse *hosted = room_course(room_manager.rooms[0]);
    ck_assert_str_eq(hosted->course->name, "bridge");
    ck_assert_int_eq(hosted->routes.state, ROUTES_ACE_ONLY);
    ck_assert_uint_eq(hosted_course_par(hosted), kept_routes_par(hosted->course));

    host(&room_manager, "bridge", 1);
    search_all(&worker);
    ck_assert_int_eq(hosted->routes.state, ROUTES_READY);
    ck_assert_uint_gt(hosted->routes.by_skill[SKILL_NOVICE].progress.time_ms,
                      hosted_course_par(hosted));
    records_destroy(records);
    room_manager_close(&room_manager);
}
END_TEST

RUN_TESTS("route_worker", the_par_is_found_for_every_course_and_slower_routes_only_for_bots)
