#include "server/room/room_set.h"
#include "tests/support/suite.h"
#include "tests/virtual/admin.h"
#include "tests/virtual/world.h"

static void adopt(World *world, const char *name, const char *course, uint32_t bots)
{
    ServerSettings settings = world_settings(course);
    settings.room_count = 1;
    settings.rooms[0] = (RoomSettings){.mode = MODE_PRACTICE, .bots = bots};
    text_copy(settings.rooms[0].name, NAME_SIZE, name);
    RoomSet room_set;
    Error error;
    ck_assert_msg(room_set_load(&room_set, &settings, &error), "%s", error.text);
    room_manager_adopt(&world->server->room_manager, &room_set, world->server->tick);
    room_set_clear(&room_set);
}

static void change_during_a_run(const char *next_room)
{
    World *world = world_create(world_settings("girders"));
    const RoomManager *room_manager = &world->server->room_manager;
    Guest *player = world_play(world, "practice", world_route(world, SKILL_ACE), "rtt=80");
    world_run(world, 3);
    ck_assert_int_eq(player->result_count, 0);
    adopt(world, next_room, "bridge", 0);
    RUN_UNTIL(world, 60, player->result_count == 1);
    assert_same_as_offline(player, &player->results[0], player->track);
    player->track = NULL;
    RUN_UNTIL(world, 10, room_manager->hosted_count == 1 && room_manager->closing_count == 0);
    ck_assert_int_eq(player->saved.outcome, SAVE_BEST);
    ck_assert_str_eq(room_course(room_manager->rooms[0])->course->name, "bridge");
    ck_assert_uint_eq(room_entry(room_manager->rooms[0]).players, 1);
    world_destroy(world);
}

START_TEST(a_new_course_waits_for_the_run_under_way)
{
    change_during_a_run("practice");
}
END_TEST

START_TEST(a_removed_room_lets_its_player_finish_and_then_moves_them)
{
    change_during_a_run("other");
}
END_TEST

START_TEST(many_reloads_leave_only_what_the_last_asked_for)
{
    World *world = world_create(world_settings("girders"));
    const RoomManager *room_manager = &world->server->room_manager;
    for (uint32_t i = 0; i < 30; i++) {
        adopt(world, i % 5 ? "a" : "b", i % 2 ? "bridge" : "girders", i % 4);
        world_run(world, 0.2);
    }
    world_run(world, 2);
    ck_assert_uint_eq(room_manager->hosted_count, 1);
    ck_assert_uint_eq(room_manager->closing_count, 0);
    ck_assert_uint_eq(room_manager->rooms[0]->member_count, 29 % 4);
    world_destroy(world);
}
END_TEST

START_TEST(a_player_whose_room_closed_during_an_outage_comes_back_to_another)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", NULL, "");
    world_run(world, 1);
    network_cut(player->machine, true);
    world_run(world, 12);
    adopt(world, "other", "bridge", 0);
    world_run(world, 2);
    network_cut(player->machine, false);
    RUN_UNTIL(world, 3, strcmp(player->status->round.room, "other") == 0);
    RUN_UNTIL(world, 3, world_member(world, player)->has_run);
    ck_assert_uint_eq(world->server->joined, 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_removed_record_leaves_a_course_that_is_waiting_for_its_turn)
{
    World *world = world_create(world_settings("girders"));
    Guest *player = world_play(world, "practice", world_route(world, SKILL_ACE), "");
    const SessionStatus *status = player->status;
    RUN_UNTIL(world, 20, player->saved_count == 1);
    Guest *bot = world_join(world, (SessionConfig){.room = "practice", .bot = true}, "");
    bot->track = player->track;
    RUN_UNTIL(world, 20, bot->saved_count == 1);
    world_leave(bot);
    player->track = NULL;
    player->mashing = true;
    adopt(world, "practice", "bridge", 0);
    world_run(world, 4);
    ck_assert_str_eq(status->round.course, "bridge");

    adopt(world, "practice", "girders", 0);
    HostedCourse *waiting = world_room(world, "practice")->rotation.latest.rotation[0];
    RUN_UNTIL(world, 1, waiting->boards->records.boards[false].leaders.total == 1);
    run_admin_command(world, "{\"command\": \"remove-record\", \"id\": 1}");
    run_admin_command(world, "{\"command\": \"next\"}");
    player->mashing = false;
    RUN_UNTIL(world, 20, course_hash_equal(status->board.course, waiting->course->hash));
    ck_assert_uint_eq(status->board.people.total, 0);
    ck_assert_uint_eq(status->board.bots.total, 1);
    RUN_UNTIL(world, 2, session_replay(player->session, DOWNLOAD_RECORD));
    world_destroy(world);
}
END_TEST

RUN_TESTS("reload", a_new_course_waits_for_the_run_under_way,
          a_removed_room_lets_its_player_finish_and_then_moves_them,
          many_reloads_leave_only_what_the_last_asked_for,
          a_player_whose_room_closed_during_an_outage_comes_back_to_another,
          a_removed_record_leaves_a_course_that_is_waiting_for_its_turn)
