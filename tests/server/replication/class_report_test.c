#include "client/net/session_requests.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

static ClassReport report;

static bool has_cranes(const Guest *instructor, int total)
{
    return session_class(instructor->session, &report) && report.total == total;
}

static Guest *watch_class(World *world, const char *room, const char *bad_link)
{
    Guest *instructor = world_watch(world, room, bad_link);
    session_watch_class(instructor->session, true);
    return instructor;
}

static const Crane *crane_of(const World *world, const Guest *guest)
{
    return &world_member(world, guest)->run->confirmed.crane;
}

START_TEST(each_crane_is_shown_as_it_was_a_moment_ago)
{
    static Crane truth[2][60 * TICK_HZ];
    World *world = world_create(world_settings("quay"));
    Guest *students[2];
    for (int i = 0; i < 2; i++) {
        students[i] = world_play(world, "crane", i == 0 ? world_route(world, SKILL_ACE) : NULL, "");
        RUN_UNTIL(world, 5, students[i]->session->prediction.accepted);
    }
    students[1]->mashing = true;
    const Guest *instructor = watch_class(world, "crane", "rtt=100,loss=5");
    RUN_UNTIL(world, 5, has_cranes(instructor, 2));
    const uint32_t known_from = crane_of(world, students[0])->progress.ticks + TICK_HZ;
    while (report.cranes[0].seated == 0) {
        world_step(world);
        ck_assert(has_cranes(instructor, 2));
        for (int i = 0; i < 2; i++) {
            const Crane *now = crane_of(world, students[i]);
            const CraneSummary *shown = &report.cranes[i];
            ck_assert_uint_lt(now->progress.ticks, COUNT_OF(truth[i]));
            truth[i][now->progress.ticks] = *now;
            if (shown->ticks < known_from)
                continue;
            ck_assert_uint_le(now->progress.ticks - shown->ticks, TICK_HZ / 2);
            const Crane *then = &truth[i][shown->ticks];
            ck_assert_int_eq(shown->slot, students[i]->status->slot);
            ck_assert_double_eq_tol((double)shown->trolley_x, then->trolley_x, 0.25);
            ck_assert_double_eq_tol((double)shown->rope, then->swing.length, 0.25);
            ck_assert_uint_le(shown->time_ms, then->progress.time_ms);
            ck_assert_uint_le(shown->strikes, then->strikes);
        }
    }
    ck_assert_uint_eq(crane_of(world, students[0])->progress.stage, 1);
    ck_assert_double_gt((double)report.cranes[1].swing, 0);
    ck_assert_uint_eq(instructor->status->stats.rejected, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_class_past_the_limit_is_counted_and_its_first_cranes_are_named)
{
    enum { STUDENTS = CLASS_CRANES_MAX + 2 };
    World *world = world_create(world_settings("quay"));
    Guest *instructor = watch_class(world, "crane", "");
    for (int i = 0; i < STUDENTS; i++)
        world_play(world, "crane", NULL, "");
    RUN_UNTIL(world, 10, has_cranes(instructor, STUDENTS));
    ck_assert_int_eq(report.count, CLASS_CRANES_MAX);
    for (int i = 0; i < report.count; i++) {
        const Member *member = world_room(world, "crane")->slots[report.cranes[i].slot];
        ck_assert_str_eq(session_player_info(instructor->session, member->info.slot).name,
                         member->info.name);
        ck_assert_int_eq(report.cranes[i].driver, DRIVER_PERSON);
    }
    world_leave(&world->guests[1]);
    RUN_UNTIL(world, 2, has_cranes(instructor, STUDENTS - 1));
    world_destroy(world);
}
END_TEST

START_TEST(two_operators_have_one_crane)
{
    World *world = world_create(world_settings("quay-duo"));
    const Guest *trolley = world_take_seat(world, "Riggers", 0, NULL, "");
    const Guest *hoist = world_take_seat(world, "Riggers", 1, NULL, "");
    const Guest *instructor = watch_class(world, "team", "");
    RUN_UNTIL(world, 5, has_cranes(instructor, 1));
    ck_assert_int_eq(report.cranes[0].slot, trolley->status->slot);
    ck_assert_int_eq(report.cranes[0].partner, hoist->status->slot);
    world_destroy(world);
}
END_TEST

START_TEST(reports_come_only_to_a_spectator_of_cranes_and_outlast_a_move)
{
    World *world = world_create(world_settings("quay"));
    Guest *student = world_play(world, "crane", NULL, "");
    session_watch_class(student->session, true);
    Guest *instructor = watch_class(world, "practice", "");
    RUN_UNTIL(world, 5, instructor->status->stats.snapshots > 20);
    ck_assert(!session_class(instructor->session, &report));
    network_select(instructor->machine);
    session_switch(instructor->session, "crane", true);
    RUN_UNTIL(world, 5, has_cranes(instructor, 1));
    ck_assert(!session_class(student->session, &report));
    world_destroy(world);
}
END_TEST

RUN_TESTS("class_report", each_crane_is_shown_as_it_was_a_moment_ago,
          a_class_past_the_limit_is_counted_and_its_first_cranes_are_named,
          two_operators_have_one_crane,
          reports_come_only_to_a_spectator_of_cranes_and_outlast_a_move)
