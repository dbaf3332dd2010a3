#include "client/net/session_requests.h"
#include "server/admin/native/native_commands.h"
#include "server/clients/room_access.h"
#include "server/config/config_file.h"
#include "server/monitor/activity.h"
#include "server/room/heat.h"
#include "tests/support/map_file.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/admin.h"

#include <stdio.h>
#include <string.h>

/* 2040-01-01 00:00 UTC, and an hour later. */
#define WINDOW "opens = 2040-01-01 00:00 UTC\ncloses = 2040-01-01T02:00+01:00\n"
static const int64_t opens = 2208988800, closes = 2208988800 + 3600;

static InputChange starts[][1] = {
    {{0, {{{.move = 127}}}}}, {{10, {{{.move = 127}}}}}, {{20, {{{.move = 127}}}}}};
static const InputTrack fast = {starts[0], 1, 1}, middling = {starts[1], 1, 1},
                        slow = {starts[2], 1, 1};

static ServerSettings settings;

static bool read_config(const char *text, Error *error)
{
    map_file("dash.tmj", MAP_DASH);
    map_file("sprint.tmj", MAP_DASH);
    server_settings_clear(&settings);
    settings = world_settings(NULL);
    settings.courses.count = 0;
    settings.data = "data";
    return config_file_read(scratch_write("server.ini", text), &settings, error);
}

static World *open_world(const char *config)
{
    Error error;
    ck_assert_msg(read_config(config, &error), "%s", error.text);
    return world_create(settings);
}

static World *restart(World *world)
{
    Error error;
    ck_assert_msg(records_drain(world->server->records, &error), "%s", error.text);
    world_destroy(world);
    return world_create(settings);
}

/* Guests share the user's key, so those who must differ are bots, which have their own. */
static PublicKey key_of(const char *bot)
{
    Identity user;
    ck_assert(identity_of_user(&user, &(Error){0}));
    return identity_derive(&user, bot).key;
}

static Guest *arrive(World *world, SessionConfig config, const char *password)
{
    config.bot = !config.spectator;
    config.own_server = true;
    ck_assert(!password || password_parse(&config.password, password, &(Error){0}));
    Guest *guest = world_join(world, config, "");
    RUN_UNTIL(world, 10, guest->status->state != SESSION_CONNECTING);
    return guest;
}

static Guest *enter(World *world, const char *room, const char *name, const InputTrack *track)
{
    Guest *guest = arrive(world, (SessionConfig){.room = room, .name = name}, NULL);
    ck_assert_msg(guest->status->state == SESSION_JOINED, "%s", guest->status->failure.text);
    guest->track = track;
    return guest;
}

static void assert_refused(const Guest *guest, DisconnectCause cause, const char *why)
{
    ck_assert_int_eq(guest->status->state, SESSION_FAILED);
    ck_assert_int_eq(guest->status->cause, cause);
    ck_assert_msg(strstr(guest->status->failure.text, why), "%s", guest->status->failure.text);
}

static bool is_in(const Guest *guest, const char *room)
{
    return strcmp(guest->status->round.room, room) == 0;
}

/* The room's standings, as "NAME" or "NAME POINTS" with commas between. */
static void assert_standings(World *world, const char *room, const char *expected)
{
    const AdminTarget target = native_commands_target(world->server, NULL);
    AdminCommand *command =
        admin_command_start(&target, json_pack("{ss ss}", "command", "standings", "room", room));
    ck_assert(admin_command_poll(command) && command->ok);
    char text[256] = "";
    for (size_t i = 0; i < json_array_size(command->result); i++) {
        const json_t *row = json_array_get(command->result, i);
        text_append(text, sizeof text, ", ", json_string_value(json_object_get(row, "name")));
        if (json_object_get(row, "points"))
            text_format(text + strlen(text), sizeof text - strlen(text), " %d",
                        (int)json_integer_value(json_object_get(row, "points")));
    }
    ck_assert_str_eq(text, expected);
    admin_command_destroy(command);
}

static void await_podium(World *world, const char *name, int heat)
{
    const Room *room = world_room(world, name);
    RUN_UNTIL(world, 90, room->heat.phase == PHASE_PODIUM && room->cup.table.heats == heat);
}

START_TEST(a_room_has_passwords_of_its_own_for_players_and_spectators)
{
    scratch_write("play.txt", "rope\n");
    scratch_write("watch.txt", "seat\n");
    World *world = open_world("[room final]\nrotation = dash.tmj\npassword-file = play.txt\n"
                              "spectator-password-file = watch.txt\n"
                              "[room open]\nrotation = dash.tmj\n");
    ck_assert(!room_access_anybody_may_watch(world->server, world_room(world, "final")));
    ck_assert(room_access_anybody_may_watch(world->server, world_room(world, "open")));
    const SessionConfig play = {.room = "final"}, watch = {.room = "final", .spectator = true};
    assert_refused(arrive(world, play, NULL), DISCONNECT_PASSWORD, "takes a password");
    assert_refused(arrive(world, watch, NULL), DISCONNECT_PASSWORD, "takes a password");
    assert_refused(arrive(world, play, "string"), DISCONNECT_PASSWORD, "is wrong");
    assert_refused(arrive(world, play, "seat"), DISCONNECT_PASSWORD, "another password");
    const Guest *fan = arrive(world, watch, "seat");
    const Guest *player = arrive(world, (SessionConfig){0}, "rope");
    const Guest *stranger = arrive(world, (SessionConfig){0}, NULL);
    RUN_UNTIL(world, 2, is_in(fan, "final") && is_in(player, "final") && is_in(stranger, "open"));

    Activity site = {0};
    activity_read(&site, world->server);
    ck_assert(site.rooms[0].player_count == 0 && site.rooms[1].player_count == 1);
    activity_clear(&site);

    session_switch(stranger->session, "final", false);
    session_switch(fan->session, NULL, false);
    session_switch(player->session, NULL, true);
    RUN_UNTIL(world, 2,
              stranger->status->locked_room.room[0] && fan->status->locked_room.room[0] &&
                  player->status->spectator);
    ck_assert_str_eq(stranger->status->locked_room.room, "final");
    ck_assert(is_in(stranger, "open") && fan->status->spectator);
    world_destroy(world);
}
END_TEST

START_TEST(a_room_password_opens_no_other_room_of_a_private_server)
{
    scratch_write("play.txt", "rope\n");
    Error error;
    ck_assert(read_config("[room open]\nrotation = dash.tmj\n"
                          "[room final]\nrotation = dash.tmj\npassword-file = play.txt\n",
                          &error) &&
              password_parse(&settings.password, "harbour", &error));
    World *world = world_create(settings);
    assert_refused(arrive(world, (SessionConfig){.room = "open"}, "rope"), DISCONNECT_PASSWORD,
                   "another password");
    assert_refused(arrive(world, (SessionConfig){.room = "final"}, "harbour"), DISCONNECT_PASSWORD,
                   "another password");
    ck_assert_int_eq(arrive(world, (SessionConfig){.room = "final"}, "rope")->status->state,
                     SESSION_JOINED);
    world_destroy(world);
}
END_TEST

START_TEST(an_entry_list_admits_keys_and_the_owners_of_names_and_a_referee_anybody)
{
    char list[256], key[KEY_TEXT_SIZE];
    snprintf(list, sizeof list, "\xef\xbb\xbfSign-ups\r\nname,key\r\n\"Lee, Ann\",%s\r\n,\r\n",
             key_text(key, key_of("Ann")));
    scratch_write("keys.csv", list);
    scratch_write("entrants.txt", "# Names\n bo \n");
    World *world = open_world("[room practice]\nrotation = dash.tmj\n"
                              "[room final]\nrotation = dash.tmj\nentry-list = entrants.txt\n"
                              "[room keyed]\nrotation = dash.tmj\nentry-list = keys.csv\n"
                              "[room people]\nrotation = dash.tmj\npeople-only = yes\n");
    ck_assert_uint_eq(server_settings_room(&settings, "keyed")->tournament.entrant_count, 1);
    enter(world, "keyed", "Ann", NULL);
    assert_refused(arrive(world, (SessionConfig){.room = "final", .name = "Bo"}, NULL),
                   DISCONNECT_ROOM, "not on the list: you may watch");
    assert_refused(arrive(world, (SessionConfig){.room = "people"}, NULL), DISCONNECT_ROOM,
                   "for people");
    ck_assert_int_eq(
        arrive(world, (SessionConfig){.room = "final", .spectator = true}, NULL)->status->state,
        SESSION_JOINED);
    const Guest *bo = enter(world, "practice", "Bo", &fast);
    RUN_UNTIL(world, 5, bo->saved_count > 0);
    session_switch(bo->session, "final", false);
    RUN_UNTIL(world, 2, is_in(bo, "final"));

    const Guest *cy = enter(world, "practice", "Cy", NULL);
    run_admin_command(world, "{\"command\":\"move\",\"player\":\"Cy\",\"room\":\"final\"}");
    RUN_UNTIL(world, 2, is_in(cy, "final"));
    world = restart(world);
    cy = enter(world, "final", "Cy", NULL);
    run_admin_command(world, "{\"command\":\"move\",\"player\":\"Cy\",\"as\":\"spectator\"}");
    RUN_UNTIL(world, 2, cy->status->spectator);
    session_switch(cy->session, NULL, false);
    RUN_UNTIL(world, 2, strstr(cy->chat.text, "not on the list"));
    world_destroy(world);
}
END_TEST

START_TEST(a_referee_starts_pauses_and_restarts_the_heats_of_a_cup_with_its_own_points)
{
    World *world = open_world("[room final]\nrotation = dash.tmj, sprint.tmj\ncup-heats = 2\n"
                              "points = 25, 18\nstart = referee\nvotes = no\nwarmup-seconds = 1\n");
    const Room *room = world_room(world, "final");
    const Guest *ann = enter(world, "final", "Ann", &fast);
    enter(world, "final", "Bo", &middling);
    enter(world, "final", "Cy", &slow);
    const Guest *fan = arrive(world, (SessionConfig){.spectator = true}, NULL);
    world_run(world, 5);
    ck_assert(ann->status->round.phase == PHASE_WARMUP && ann->status->round.host_starts);
    session_vote(fan->session, 0);
    RUN_UNTIL(world, 1, strstr(fan->chat.text, "host chooses"));

    run_admin_command(world, "{\"command\":\"start\"}");
    RUN_UNTIL(world, 5, world_member(world, ann)->entry.settled);
    run_admin_command(world, "{\"command\":\"restart-heat\"}");
    world_run(world, 2);
    ck_assert(ann->status->round.phase == PHASE_WARMUP && ann->status->round.heat == 1);
    ck_assert_str_eq(ann->status->round.course, "dash");
    assert_standings(world, "final", "");

    run_admin_command(world, "{\"command\":\"start\"}");
    run_admin_command(world, "{\"command\":\"pause\"}");
    await_podium(world, "final", 1);
    RUN_UNTIL(world, 10, ann->status->round.heat == 2);
    Error error;
    ck_assert(!heat_start_now(world_room(world, "final"), &error) && strstr(error.text, "paused"));
    ck_assert_str_eq(ann->status->round.course, "sprint");
    run_admin_command(world, "{\"command\":\"resume\"}");
    run_admin_command(world, "{\"command\":\"start\"}");
    await_podium(world, "final", 2);
    ck_assert(room->cup.table.over);
    assert_standings(world, "final", "Ann 50, Bo 36, Cy 0");
    world_destroy(world);
}
END_TEST

START_TEST(a_warm_up_lasts_as_long_as_its_room_says)
{
    World *world = open_world("[room final]\nrotation = dash.tmj\nwarmup-seconds = 4\n");
    const Guest *person = world_play(world, "final", NULL, "");
    world_run(world, 3.9);
    ck_assert_int_eq(person->status->round.phase, PHASE_WARMUP);
    RUN_UNTIL(world, 1, person->status->round.phase == PHASE_COUNTDOWN);
    world_destroy(world);
}
END_TEST

START_TEST(only_finishes_while_the_board_is_open_qualify_and_the_best_go_on)
{
    World *world = open_world("[room heats]\nmode = practice\nrotation = dash.tmj\n" WINDOW
                              "advance = 2\nadvance-to = final\n"
                              "[room final]\nrotation = dash.tmj\nstart = referee\n");
    world->server->date = opens - 1;
    const Guest *early = enter(world, "heats", "Early", &fast);
    RUN_UNTIL(world, 5, early->result_count > 0);
    world->server->date = opens;
    const Guest *cy = enter(world, "heats", "Cy", &slow);
    Guest *bo = enter(world, "heats", "Bo", &middling);
    const Guest *ann = enter(world, "heats", "Ann", &fast);
    RUN_UNTIL(world, 5, ann->status->board.people.total == 3 && bo->result_count > 0);
    ck_assert_uint_eq(ann->status->board.own_place, 1);
    assert_refused(arrive(world, (SessionConfig){.room = "final", .name = "Ann"}, NULL),
                   DISCONNECT_ROOM, "entrants");
    world_leave(bo);

    world->server->date = closes;
    const Guest *late = enter(world, "heats", "Late", &fast);
    RUN_UNTIL(world, 5, late->result_count > 0 && is_in(ann, "final"));
    assert_standings(world, "heats", "Ann, Bo, Cy");
    ck_assert(is_in(cy, "heats"));
    Activity site = {0};
    activity_read(&site, world->server);
    ck_assert_uint_eq(site.rooms[0].qualifying.count, 3);
    ck_assert_str_eq(site.rooms[0].qualifying.times[1].name, "Bo");
    activity_clear(&site);
    enter(world, "final", "Bo", NULL);
    run_admin_command(world, "{\"command\":\"remove-time\",\"player\":\"Ann\"}");
    RUN_UNTIL(world, 2, is_in(cy, "final"));

    world = restart(world);
    world->server->date = closes;
    enter(world, "final", "Cy", NULL);
    assert_standings(world, "heats", "Bo, Cy");
    assert_refused(arrive(world, (SessionConfig){.room = "final", .name = "Ann"}, NULL),
                   DISCONNECT_ROOM, "entrants");
    world_destroy(world);
}
END_TEST

START_TEST(a_cup_outlives_a_restart_and_sends_its_winner_on)
{
    World *world = open_world("[room semi]\nrotation = dash.tmj, sprint.tmj\ncup-heats = 2\n"
                              "advance = 1\nadvance-to = final\n"
                              "[room final]\nrotation = dash.tmj\nstart = referee\n");
    enter(world, "semi", "Ann", &fast);
    enter(world, "semi", "Bo", &middling);
    enter(world, "semi", "Cy", &slow);
    await_podium(world, "semi", 1);
    const int64_t cup_id = world_room(world, "semi")->heat.cup_id;
    /* The second heat is cut short, and must not count. */
    RUN_UNTIL(world, 20, world_room(world, "semi")->heat.phase == PHASE_HEAT);
    server_disconnect_all(world->server);
    world_run(world, 2);

    world = restart(world);
    const Room *room = world_room(world, "semi");
    assert_standings(world, "semi", "Ann 10, Bo 8, Cy 6");
    world_run(world, 70);
    const Guest *bo = enter(world, "semi", "Bo", &fast);
    const Guest *ann = enter(world, "semi", "Ann", &slow);
    world_run(world, 30);
    ck_assert(bo->status->round.phase == PHASE_WARMUP && bo->status->round.heat == 2);
    ck_assert_str_eq(bo->status->round.course, "sprint");
    enter(world, "semi", "Cy", &middling);
    await_podium(world, "semi", 2);
    ck_assert_int_eq(room->heat.cup_id, cup_id);
    assert_standings(world, "semi", "Bo 18, Ann 16, Cy 14");
    RUN_UNTIL(world, 10, is_in(bo, "final"));
    world_run(world, 5);
    ck_assert(is_in(ann, "semi") && room->heat.paused && room->heat.phase == PHASE_WARMUP);

    world = restart(world);
    ck_assert(world_room(world, "semi")->heat.paused);
    assert_standings(world, "semi", "");
    enter(world, "final", "Bo", NULL);
    world_destroy(world);
}
END_TEST

START_TEST(a_knockout_outlives_a_restart_until_a_referee_drops_it)
{
    World *world = open_world("[room final]\nrotation = dash.tmj\nknockout = yes\nvotes = no\n");
    enter(world, "final", "Ann", &fast);
    enter(world, "final", "Bo", &middling);
    enter(world, "final", "Cy", &slow);
    await_podium(world, "final", 1);
    world = restart(world);
    const Guest *cy = enter(world, "final", "Cy", &fast);
    const Guest *ann = enter(world, "final", "Ann", &slow);
    world_run(world, 20);
    enter(world, "final", "Bo", &middling);
    RUN_UNTIL(world, 5, ann->status->round.entrant);
    ck_assert(ann->status->round.heat == 2 && !world_member(world, cy)->entry.entrant);
    world = restart(world);
    assert_standings(world, "final", "Ann 1, Bo 1, Cy 0");
    run_admin_command(world, "{\"command\":\"new-cup\"}");
    world_run(world, 1);
    world = restart(world);
    assert_standings(world, "final", "");
    world_destroy(world);
}
END_TEST

/* The virtual network picks every port itself. */
static World *on_port(World *world, uint32_t port)
{
    world->server->settings.port = port;
    world_run(world, 0.1);
    return world;
}

START_TEST(an_ordinary_cup_goes_on_after_a_quick_restart)
{
    Error error;
    ck_assert(read_config("[room race]\nrotation = dash.tmj\n", &error));
    settings.resume_cups = true;
    World *world = on_port(world_create(settings), DEFAULT_PORT);
    enter(world, "race", "Ann", &fast);
    await_podium(world, "race", 1);
    world = on_port(restart(world), DEFAULT_PORT);
    enter(world, "race", "Ann", &fast);
    await_podium(world, "race", 2);
    assert_standings(world, "race", "Ann 20");
    world = on_port(restart(world), DEFAULT_PORT + 1);
    assert_standings(world, "race", "");
    world_destroy(world);
}
END_TEST

START_TEST(settings_that_cannot_work_are_refused_with_their_cause)
{
    static const char *const cases[][2] = {
        {"points = 1, 2", "begin with the winner"},
        {"points = 10, 7.5", "whole numbers"},
        {"points = 101", "from 0 to 100"},
        {"opens = 2040-01-01 18:00", "its zone"},
        {"opens = 2040-02-30 18:00 UTC", "no such day"},
        {"opens = 2040-01-01 18:00 UTC", "go together"},
        {"opens = 2040-01-01 18:00 UTC\ncloses = 2040-01-01 18:30 +01:00", "later than"},
        {"advance = 2", "go together"},
        {"advance = 2\nadvance-to = nowhere", "no [room nowhere]"},
        {"advance = 2\nadvance-to = a", "another room"},
        {"entry-list = columns.txt", "columns.txt:2: it has several columns"},
        {"entry-list = short.txt", "short.txt:1: it is no key"},
        {"entry-list = mixed.txt", "mixed.txt:2: it has no key"},
        {"entry-list = missing.txt", "missing.txt"},
        {"mode = practice\ncup-heats = 2", "rooms with heats"},
        {"knockout = yes\npoints = 3", "a knockout takes no"},
        {WINDOW, "one course"},
    };
    scratch_write("columns.txt", "Ann\nBo;bo@example.org\n");
    scratch_write("mixed.txt",
                  "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef\nBo");
    scratch_write("short.txt", "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcde");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "[room a]\nrotation = dash.tmj, sprint.tmj\n%s\n", cases[i][0]);
        Error error;
        RoomSet rooms = {0};
        ck_assert_msg(!read_config(text, &error) || !room_set_load(&rooms, &settings, &error), "%s",
                      text);
        ck_assert_msg(strstr(error.text, cases[i][1]), "%s", error.text);
        room_set_clear(&rooms);
    }
}
END_TEST

RUN_TESTS("tournament", a_room_has_passwords_of_its_own_for_players_and_spectators,
          a_room_password_opens_no_other_room_of_a_private_server,
          an_entry_list_admits_keys_and_the_owners_of_names_and_a_referee_anybody,
          a_referee_starts_pauses_and_restarts_the_heats_of_a_cup_with_its_own_points,
          a_warm_up_lasts_as_long_as_its_room_says,
          only_finishes_while_the_board_is_open_qualify_and_the_best_go_on,
          a_cup_outlives_a_restart_and_sends_its_winner_on,
          a_knockout_outlives_a_restart_until_a_referee_drops_it,
          an_ordinary_cup_goes_on_after_a_quick_restart,
          settings_that_cannot_work_are_refused_with_their_cause)
