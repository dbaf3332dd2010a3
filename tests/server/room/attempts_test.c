#include "client/net/session_requests.h"
#include "server/room/attempts.h"
#include "server/room/heat.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/admin.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEPT_MAX = 128 };

typedef struct {
    RecordStore *store;
    StoredResult results[KEPT_MAX];
    int count;
} Kept;

static InputChange to_the_right[] = {{0, {{{.move = 127}}}}};
static const InputTrack going_right = {to_the_right, 1, 1};

static World *open_lab(RoomSettings room, const char *course, const char *second)
{
    ServerSettings settings = world_settings(course);
    settings.courses = (StringList){{course, second}, second ? 2 : 1};
    settings.data = "data";
    text_copy(room.name, sizeof room.name, "lab");
    settings.rooms[settings.room_count++] = room;
    return world_create(settings);
}

static void verify_and_collect(void *context, const StoredResult *result)
{
    Kept *kept = context;
    Bytes bytes;
    Replay replay;
    RunState state;
    Error error;
    ck_assert_msg(store_result_replay(kept->store, result, REPLAY_BYTES_MAX, &bytes, &error) &&
                      replay_read(&replay, bytes.data, bytes.size, &error) &&
                      replay_verify(&replay, &state, &error),
                  "%s", error.text);
    ck_assert(replay.hash == result->hash && replay.progress.ticks == result->ticks);
    ck_assert(course_hash_equal(replay.course->hash, result->course));
    replay_destroy(&replay);
    free(bytes.data);
    ck_assert_int_lt(kept->count, KEPT_MAX);
    kept->results[kept->count++] = *result;
}

/* What is on the disk once the queue is written. Each one's replay must verify. */
static Kept kept_by(World *world)
{
    Error error;
    ck_assert_msg(records_drain(world->server->records, &error), "%s", error.text);
    Kept kept = {.store = sqlite_store_open("data", STORE_READ, &error)};
    ck_assert(kept.store &&
              store_results(kept.store, (ResultQuery){0}, verify_and_collect, &kept, &error));
    store_close(kept.store);
    return kept;
}

static void assert_kept(const StoredResult *result, const char *name, Ending ending)
{
    ck_assert_str_eq(result->players[0].name, name);
    ck_assert_str_eq(ending_names[result->ending], ending_names[ending]);
}

START_TEST(an_attempt_is_kept_once_however_it_ends)
{
    World *world =
        open_lab((RoomSettings){.mode = MODE_CRANE, .keep_attempts = true}, "quay", "gale");
    Guest *stayer = world_play(world, "lab", &going_right, "");
    Guest *leaver = world_play(world, "lab", &going_right, "");
    const Guest *lost = world_play(world, "lab", &going_right, "");
    world_play(world, "lab", NULL, ""); /* touches nothing */
    world_run(world, 2);
    session_restart(stayer->session);
    world_run(world, 1);
    world_leave(leaver);
    network_cut(lost->machine, true);
    world_run(world, AWAY_SECONDS + 20);
    run_admin_command(world, "{\"command\": \"next\"}");
    const Room *room = world_room(world, "lab");
    RUN_UNTIL(world, 30, room->rotation.index == 1);
    world_run(world, 2);
    server_disconnect_all(world->server);
    world_run(world, 1);

    const Kept kept = kept_by(world);
    ck_assert_int_eq(kept.count, 5);
    assert_kept(&kept.results[0], "guest 1", ENDING_RESTARTED);
    assert_kept(&kept.results[1], "guest 2", ENDING_LEFT);
    assert_kept(&kept.results[2], "guest 3", ENDING_DISCONNECTED);
    assert_kept(&kept.results[3], "guest 1", ENDING_ROOM_MOVED_ON);
    assert_kept(&kept.results[4], "guest 1", ENDING_SERVER_STOPPED);
    ck_assert_str_eq(kept.results[3].course_name, "quay");
    ck_assert_str_eq(kept.results[4].course_name, "gale");
    ck_assert_int_eq(result_driver(&kept.results[0]), DRIVER_PERSON);
    world_destroy(world);
}
END_TEST

START_TEST(other_rooms_keep_nothing)
{
    World *world =
        open_lab((RoomSettings){.mode = MODE_PRACTICE}, map_file("dash.tmj", MAP_DASH), NULL);
    const Guest *player = world_play(world, "lab", &going_right, "");
    RUN_UNTIL(world, 5, player->saved_count == 1);
    ck_assert_int_eq(kept_by(world).count, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_class_waits_for_its_host_and_then_for_its_slowest)
{
    const RoomSettings lab = {
        .mode = MODE_PRACTICE, .start_together = true, .keep_attempts = true, .heat_seconds = 40};
    World *world = open_lab(lab, map_file("dash.tmj", MAP_DASH), "girders");
    Guest *quick = world_play(world, "lab", NULL, "");
    world_join(world, (SessionConfig){.name = "still", .bot = true}, "");
    const Room *room = world_room(world, "lab");
    world_run(world, 1);
    session_ready(quick->session);
    world_run(world, 2.0 * WARMUP_TICKS / TICK_HZ);
    ck_assert(quick->status->round.phase == PHASE_WARMUP && quick->status->round.host_starts);

    session_vote(quick->session, 1);
    world_run(world, 1);
    ck_assert(!room->rotation.decided);
    ASSERT_MENTIONS(quick->chat.text, "host chooses");

    run_admin_command(world, "{\"command\": \"start\"}");
    RUN_UNTIL(world, 1, quick->status->round.entrant);
    quick->track = &going_right;
    RUN_UNTIL(world, 50, room->heat.phase == PHASE_PODIUM);
    quick->track = NULL;
    Kept kept = kept_by(world);
    ck_assert_int_eq(kept.count, 2);
    assert_kept(&kept.results[0], "guest 1", ENDING_FINISHED);
    assert_kept(&kept.results[1], "still", ENDING_HEAT_CLOSED);
    ck_assert_uint_eq(kept.results[1].ticks, 40ULL * TICK_HZ);
    ck_assert_int_eq(result_driver(&kept.results[1]), DRIVER_BOT);
    ck_assert(kept.results[0].heat == 1 && kept.results[0].started == kept.results[1].started);

    RUN_UNTIL(world, 30, quick->status->round.phase == PHASE_WARMUP);
    ck_assert_str_eq(quick->status->round.course, "dash");
    run_admin_command(world, "{\"command\": \"start\"}");
    RUN_UNTIL(world, 10, room->heat.phase == PHASE_HEAT);
    run_admin_command(world, "{\"command\": \"end-heat\"}");
    RUN_UNTIL(world, 3, room->heat.phase == PHASE_PODIUM);
    kept = kept_by(world);
    ck_assert_int_eq(kept.count, 4);
    ck_assert(kept.results[3].heat == 1 && kept.results[3].cup != kept.results[0].cup);
    ck_assert(quick->status->round.cup_size == 1 && !kept.results[0].leads_cup);
    world_destroy(world);
}
END_TEST

START_TEST(the_built_in_pilot_is_marked_wherever_it_is_ranked)
{
    World *world = open_lab((RoomSettings){.mode = MODE_PRACTICE, .keep_attempts = true},
                            map_file("dash.tmj", MAP_DASH), NULL);
    const Guest *watcher = world_watch(world, "lab", "");
    world_run(world, 1);
    Guest *pilot =
        world_join(world, (SessionConfig){.name = "Ann", .bot = true, .driver = DRIVER_PILOT}, "");
    pilot->track = &going_right;
    RUN_UNTIL(world, 5, pilot->saved_count == 1 && watcher->result_count == 1);
    ck_assert_str_eq(watcher->results[0].who.name, "Ann (pilot)");
    ck_assert_str_eq(session_player_info(watcher->session, pilot->status->slot).name,
                     "Ann (pilot)");
    const Kept kept = kept_by(world);
    assert_kept(&kept.results[0], "Ann", ENDING_FINISHED);
    ck_assert_int_eq(result_driver(&kept.results[0]), DRIVER_PILOT);
    world_destroy(world);

    world = open_lab((RoomSettings){.mode = MODE_PRACTICE}, "dash.tmj", NULL);
    ck_assert_str_eq(world->hosted->boards->records.boards[true].leaders.top[0].name,
                     "Ann (pilot)");
    world_destroy(world);
}
END_TEST

START_TEST(a_team_has_one_attempt_with_all_its_players)
{
    World *world =
        open_lab((RoomSettings){.mode = MODE_TEAM, .keep_attempts = true}, "quay-duo", NULL);
    Guest *first = world_join(world, (SessionConfig){.room = "lab", .team = "red"}, "");
    first->track = &going_right;
    world_run(world, 1);
    Guest *second = world_join(world, (SessionConfig){.room = "lab", .team = "red"}, "");
    world_run(world, 6);
    world_leave(second);
    world_run(world, 1);
    world_leave(first);
    world_run(world, 1);
    const Kept kept = kept_by(world);
    ck_assert_int_eq(kept.count, 1);
    assert_kept(&kept.results[0], "guest 1", ENDING_LEFT);
    ck_assert_str_eq(kept.results[0].players[1].name, "guest 2");
    world_destroy(world);
}
END_TEST

START_TEST(a_flood_of_restarts_is_limited_and_the_player_is_told)
{
    World *world =
        open_lab((RoomSettings){.mode = MODE_CRANE, .keep_attempts = true}, "quay", NULL);
    Guest *player = world_play(world, "lab", &going_right, "");
    for (int i = 0; i < 100; i++) {
        world_run(world, 0.5);
        session_restart(player->session);
    }
    const int count = kept_by(world).count;
    ck_assert_int_ge(count, RESTARTS_KEPT_AT_ONCE);
    ck_assert_int_le(count, RESTARTS_KEPT_AT_ONCE + RESTARTS_KEPT_PER_MINUTE);
    ASSERT_MENTIONS(player->chat.text, "restart too often");
    world_destroy(world);
}
END_TEST

START_TEST(an_attempt_waits_for_a_failing_disk_and_is_stored_once)
{
    World *world = open_lab((RoomSettings){.mode = MODE_PRACTICE, .keep_attempts = true},
                            map_file("dash.tmj", MAP_DASH), NULL);
    /* The attempt can be written, but the record's replay cannot. */
    ck_assert_int_eq(remove("data/replays"), 0);
    ck_assert(fs_write("data/replays", "x", 1, 0, &(Error){0}));
    const Guest *player = world_play(world, "lab", &going_right, "");
    RUN_UNTIL(world, 10, records_health(world->server->records).failures >= 2);
    ck_assert_int_eq(remove("data/replays"), 0);
    RUN_UNTIL(world, 5, player->saved_count == 1);
    ck_assert_int_eq(kept_by(world).count, 1);
    world_destroy(world);
}
END_TEST

RUN_TESTS("attempts", an_attempt_is_kept_once_however_it_ends, other_rooms_keep_nothing,
          a_class_waits_for_its_host_and_then_for_its_slowest,
          the_built_in_pilot_is_marked_wherever_it_is_ranked,
          a_team_has_one_attempt_with_all_its_players,
          a_flood_of_restarts_is_limited_and_the_player_is_told,
          an_attempt_waits_for_a_failing_disk_and_is_stored_once)
