#include "client/net/session_requests.h"
#include "server/room/rotation.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/first_release.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#define MAP_TUNED(key) MAP_WITH("{'name':'" key "','type':'float','value':9}", MAP_LAYER(""))

enum { OLD, NEW, OTHER_OLD };

static World *mixed_world(void)
{
    ServerSettings settings = world_settings(map_file("old.tmj", MAP_DASH));
    settings.courses.items[settings.courses.count++] = map_file("new.tmj", MAP_TUNED("team_grip"));
    settings.courses.items[settings.courses.count++] = map_file("other.tmj", MAP_TUNED("gravity"));
    return world_create(settings);
}

static Guest *join_released(World *world, const char *room)
{
    Guest *guest = world_join(world, (SessionConfig){.room = room, .name = "Old"}, "");
    guest->session->params.version = 1;
    return guest;
}

static bool is_on(const Guest *guest, const char *course)
{
    return strcmp(guest->status->round.course, course) == 0;
}

START_TEST(the_first_release_reads_its_own_courses_and_nothing_that_came_later)
{
    for (int i = 0; catalogue[i].name; i++) {
        Course *course = catalogue_builtin(catalogue[i].name);
        const bool released = i < 15 || strcmp(course->name, "workshop-crane") == 0;
        if (released || catalogue[i].seats > 1 || course->level.task.drawn)
            ck_assert_msg(first_release_can_read(&course->level) == released, "%s", course->name);
        course_release(course);
    }
    Course *course = map_load(MAP_TUNED("gravity"));
    ck_assert(first_release_can_read(&course->level));
    Level level = course->level;
    level.tuning.team_rope = 5;
    ck_assert(!first_release_can_read(&level));
    level = course->level;
    level.tuning.jump_speed = 101; /* as if the key's range had been widened */
    ck_assert(!first_release_can_read(&level));
    level = course->level;
    level.layout.props[level.layout.prop_count++] = (PropDef){.kind = (PropKind)3};
    ck_assert(!first_release_can_read(&level));
    course_release(course);
}
END_TEST

START_TEST(the_rotation_and_the_vote_skip_what_a_released_client_cannot_load)
{
    World *world = mixed_world();
    Guest *current = world_play(world, "race", NULL, "");
    const VoteStatus *vote = &current->status->lobby.vote_status;
    RUN_UNTIL(world, 2, vote->next == NEW);
    session_vote(current->session, NEW);
    RUN_UNTIL(world, 1, vote->votes[NEW] == 1);
    Guest *released = join_released(world, "race");
    RUN_UNTIL(world, 2, vote->next == OTHER_OLD && vote->votes[NEW] == 0);
    session_vote(current->session, NEW);
    RUN_UNTIL(world, 1, strstr(current->chat.text, "Old has an older game"));
    Error error;
    ck_assert(!rotation_skip_to(world_room(world, "race"), "new", &error));
    ck_assert(rotation_skip_to(world_room(world, "race"), NULL, &error));
    RUN_UNTIL(world, 7, is_on(released, "other"));
    world_leave(released);
    world_run(world, 0.5);
    session_vote(current->session, NEW);
    RUN_UNTIL(world, 1, vote->next == NEW);
    world_destroy(world);
}
END_TEST

static void assert_sits_out(const char *name)
{
    World *world = mixed_world();
    Guest *current = world_play(world, name, NULL, "");
    Room *room = world_room(world, name);
    ck_assert(rotation_skip_to(room, "new", &(Error){0}));
    RUN_UNTIL(world, 7, is_on(current, "new"));
    Guest *released = join_released(world, room->name);
    RUN_UNTIL(world, 2, strstr(released->chat.text, "you sit it out"));
    RUN_UNTIL(world, 7, released->status->state != SESSION_CONNECTING);
    ck_assert(is_on(released, "other"));
    RUN_UNTIL(world, 1, released->session->course && is_on(current, "other"));
    ck_assert_uint_eq(released->status->stats.reconnections, 0);
    world_destroy(world);
}

START_TEST(a_released_client_sits_a_new_course_out_and_the_room_moves_on)
{
    assert_sits_out("practice");
    assert_sits_out("race");
}
END_TEST

START_TEST(a_fresh_crane_room_starts_on_the_quay_and_keeps_a_released_client_off_drawn_tasks)
{
    ServerSettings settings = world_settings("quay");
    settings.courses.count = 0;
    World *world = world_create(settings);
    Room *room = world_room(world, "crane");
    Guest *released = join_released(world, "crane");
    RUN_UNTIL(world, 2, released->session->course);
    ck_assert(is_on(released, "quay"));
    Error error;
    ck_assert(!rotation_skip_to(room, "single-move", &error));
    ASSERT_MENTIONS(error.text, "Old has an older game");
    world_leave(released);
    Guest *current = world_play(world, "crane", NULL, "");
    RUN_UNTIL(world, 2, rotation_skip_to(room, "single-move", &error));
    RUN_UNTIL(world, 7, current->session->course && current->session->course->level.task.drawn);
    world_destroy(world);
}
END_TEST

START_TEST(a_room_without_a_course_for_it_is_unlisted_and_refused)
{
    World *world = mixed_world();
    Guest *refused = join_released(world, "team"), *released = join_released(world, NULL);
    Guest *current = world_play(world, "race", NULL, "");
    RUN_UNTIL(world, 2,
              refused->status->state == SESSION_FAILED && released->session->course &&
                  current->session->course);
    ASSERT_MENTIONS(refused->status->failure.text, "\"team\" need a newer game");
    session_list_rooms(released->session);
    session_list_rooms(current->session);
    session_switch(released->session, "team", true);
    RUN_UNTIL(world, 1,
              released->status->lobby.rooms.count == 3 && current->status->lobby.rooms.count == 4);
    ASSERT_MENTIONS(released->chat.text, "need a newer game");
    world_destroy(world);
}
END_TEST

START_TEST(a_reload_that_leaves_it_no_course_ends_its_stay_in_words)
{
    World *world = mixed_world();
    Guest *released = join_released(world, "practice");
    RUN_UNTIL(world, 2, released->session->course);
    const ServerSettings settings = world_settings("new.tmj");
    RoomSet room_set;
    ck_assert(room_set_load(&room_set, &settings, &(Error){0}));
    room_manager_adopt(&world->server->room_manager, &room_set, world->server->tick);
    room_set_clear(&room_set);
    RUN_UNTIL(world, 2, released->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(released->status->failure.text, "need a newer game");
    world_destroy(world);
}
END_TEST

RUN_TESTS("playable", a_reload_that_leaves_it_no_course_ends_its_stay_in_words,
          the_first_release_reads_its_own_courses_and_nothing_that_came_later,
          the_rotation_and_the_vote_skip_what_a_released_client_cannot_load,
          a_released_client_sits_a_new_course_out_and_the_room_moves_on,
          a_fresh_crane_room_starts_on_the_quay_and_keeps_a_released_client_off_drawn_tasks,
          a_room_without_a_course_for_it_is_unlisted_and_refused)
