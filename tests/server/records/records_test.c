#include "client/net/session_requests.h"
#include "shared/base/memory.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/admin.h"
#include "tests/virtual/world.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static World *open_dash(void)
{
    ServerSettings settings = world_settings(map_file("dash.tmj", MAP_DASH));
    settings.data = "data";
    return world_create(settings);
}

/* Waits for `delay` ticks, then runs right. */
static const InputTrack *dash_after(uint32_t delay)
{
    static InputChange changes[64];
    static InputTrack tracks[64];
    changes[delay] = (InputChange){delay, input_alone((Input){.move = AXIS_MAX})};
    tracks[delay] = (InputTrack){&changes[delay], 1, 1};
    return &tracks[delay];
}

/* Guests who give the same `key` have the same one. */
static Guest *enter(World *world, const char *name, const char *key, bool bot, uint32_t delay)
{
    Guest *guest =
        world_join(world, (SessionConfig){.room = "practice", .name = name, .bot = bot}, "");
    Error error;
    ck_assert(identity_open(&guest->session->params.identity, key, &error));
    guest->track = dash_after(delay);
    return guest;
}

static Guest *finish(World *world, const char *name, const char *key, bool bot, uint32_t delay)
{
    Guest *guest = enter(world, name, key, bot, delay);
    RUN_UNTIL(world, 5, guest->saved_count == 1);
    return guest;
}

static SaveResult run_again(World *world, Guest *guest, uint32_t delay)
{
    const int before = guest->saved_count;
    guest->track = dash_after(delay);
    session_restart(guest->session);
    RUN_UNTIL(world, 5, guest->saved_count > before);
    return guest->saved;
}

START_TEST(boards_share_ties_keep_bots_apart_and_outlive_the_server)
{
    World *world = open_dash();
    const Guest *ann = finish(world, "Ann", "a", false, 20);
    finish(world, "Bo", "b", false, 10);
    ck_assert_uint_eq(finish(world, "Cy", "c", false, 10)->saved.place, 1);
    ck_assert_uint_eq(finish(world, "Robot", "r", true, 0)->saved.place, 1);
    RUN_UNTIL(world, 2, ann->status->board.bots.count == 1);
    const Board before = ann->status->board;
    ck_assert_uint_eq(before.own_place, 3);
    ck_assert_uint_eq(before.own_ms, ann->results[0].time_ms);
    world_destroy(world);

    world = open_dash();
    Guest *back = enter(world, "Ann", "a", false, 30);
    RUN_UNTIL(world, 5, back->saved_count == 1);
    ck_assert_int_eq(back->saved.outcome, SAVE_NO_BETTER);
    ck_assert_uint_eq(back->saved.best_ms, before.own_ms);
    const Board *boards[] = {&before, &back->status->board};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const Leaderboard *people = &boards[i]->people;
        ck_assert_uint_eq(people->total, 3);
        for (int line = 0; line < 3; line++) {
            ck_assert_str_eq(people->top[line].name, ((const char *[]){"Bo", "Cy", "Ann"})[line]);
            ck_assert_uint_eq(people->top[line].place, line < 2 ? 1 : 3);
        }
        ck_assert_str_eq(boards[i]->bots.top[0].name, "Robot");
    }
    world_destroy(world);
}
END_TEST

static bool has_replay(const Guest *guest, DownloadKind kind, const Result *result)
{
    const Replay *replay = session_replay(guest->session, kind);
    return replay && replay->hash == result->hash && replay->progress.time_ms == result->time_ms;
}

START_TEST(the_record_and_ones_own_best_come_as_replays_and_stay_fresh)
{
    World *world = open_dash();
    const Guest *robot = finish(world, "Robot", "r", true, 0);
    RUN_UNTIL(world, 2, has_replay(robot, DOWNLOAD_RECORD, &robot->results[0]));
    const Guest *bo = finish(world, "Bo", "b", false, 10);
    Guest *ann = finish(world, "Ann", "a", false, 20);
    RUN_UNTIL(world, 2, has_replay(ann, DOWNLOAD_RECORD, &bo->results[0]));
    RUN_UNTIL(world, 2, has_replay(ann, DOWNLOAD_BEST, &ann->results[0]));

    ck_assert_int_eq(run_again(world, ann, 5).outcome, SAVE_BEST);
    const Result best = ann->results[1];
    RUN_UNTIL(world, 2,
              has_replay(ann, DOWNLOAD_BEST, &best) && has_replay(bo, DOWNLOAD_RECORD, &best));
    world_destroy(world);

    world = open_dash();
    const Guest *watcher = world_watch(world, "practice", "");
    RUN_UNTIL(world, 2, has_replay(watcher, DOWNLOAD_RECORD, &best));
    world_destroy(world);
}
END_TEST

static void assert_turned_away(World *world, const char *name, const char *key)
{
    const Guest *guest = enter(world, name, key, false, 0);
    RUN_UNTIL(world, 5, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, "belongs to another player");
}

START_TEST(a_second_key_cannot_take_a_name_even_from_inside_the_room)
{
    World *world = open_dash();
    Guest *second = enter(world, "Ann", "second", false, 60);
    RUN_UNTIL(world, 2, second->status->state == SESSION_JOINED);
    const Guest *first = finish(world, "Ann", "first", false, 10);
    ck_assert_int_eq(first->saved.outcome, SAVE_BEST);
    RUN_UNTIL(world, 5, second->saved_count == 1);
    ck_assert_int_eq(run_again(world, second, 0).outcome, SAVE_NAME_TAKEN);
    ck_assert_uint_eq(second->status->board.people.total, 1);
    ck_assert_uint_eq(second->status->board.people.top[0].time_ms, first->saved.time_ms);
    ck_assert_uint_eq(second->status->board.own_ms, 0);
    assert_turned_away(world, "Ann", "second");
    world_destroy(world);

    world = open_dash();
    assert_turned_away(world, "Ann", "second");
    ck_assert_int_eq(finish(world, "Ann", "first", false, 0)->saved.outcome, SAVE_BEST);
    world_destroy(world);
}
END_TEST

/* As another server on the same folder would. */
static void change_elsewhere(const char *sql)
{
    sqlite3 *other = NULL;
    sqlite3_open("data/records.db", &other);
    ck_assert_int_eq(sqlite3_exec(other, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(other);
}

START_TEST(a_slower_run_is_saved_once_another_server_has_removed_the_best)
{
    World *world = open_dash();
    Guest *ann = finish(world, "Ann", "a", false, 0);
    Error error;
    RecordStore *other = sqlite_store_open("data", STORE_WRITE, &error);
    ck_assert(other && store_remove(other, 1, &error));

    const SaveResult saved = run_again(world, ann, 30);
    ck_assert_int_eq(saved.outcome, SAVE_BEST);
    ck_assert_uint_gt(saved.time_ms, ann->results[0].time_ms);
    ck_assert_uint_eq(saved.best_ms, saved.time_ms);
    ck_assert_uint_eq(saved.place, 1);
    Record record;
    ck_assert(store_find(other, 2, &record, &error));
    ck_assert_uint_eq(record.time_ms, saved.time_ms);
    RUN_UNTIL(world, 3, ann->status->board.own_ms == saved.time_ms);
    RUN_UNTIL(world, 3, has_replay(ann, DOWNLOAD_RECORD, &ann->results[1]));
    store_close(other);
    world_destroy(world);
}
END_TEST

START_TEST(a_better_time_from_another_server_stands)
{
    World *world = open_dash();
    Guest *ann = finish(world, "Ann", "a", false, 30);
    change_elsewhere("UPDATE records SET time_ms = 5");
    const SaveResult saved = run_again(world, ann, 0);
    ck_assert_int_eq(saved.outcome, SAVE_NO_BETTER);
    ck_assert_uint_eq(saved.best_ms, 5);
    RUN_UNTIL(world, 3, ann->status->board.own_ms == 5);
    world_destroy(world);
}
END_TEST

static void assert_name_refused(World *world, const char *name, const char *why)
{
    const Guest *guest = world_join(world, (SessionConfig){.name = name, .spectator = true}, "");
    RUN_UNTIL(world, 5, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, why);
}

START_TEST(lookalike_and_blank_names_are_turned_away)
{
    World *world = open_dash();
    finish(world, "Ada", "a", false, 10);
    assert_turned_away(world, "ada", "b");
    assert_turned_away(world, "Ada\u200d", "b");
    assert_turned_away(world, "Ada\u00a0", "b");
    assert_name_refused(world, "\u3164", "can be seen");
    assert_name_refused(world, "server\u200d", "the server's own");
    ck_assert_int_eq(finish(world, "ADA", "a", false, 0)->saved.outcome, SAVE_BEST);
    world_destroy(world);
}
END_TEST

START_TEST(a_name_that_could_not_be_claimed_today_stays_its_owners)
{
    World *world = open_dash();
    finish(world, "Ada", "a", false, 10);
    world_destroy(world);
    change_elsewhere("UPDATE names SET name = '\u3164', folded = NULL");
    world = open_dash();
    ck_assert_int_eq(finish(world, "\u3164", "a", false, 0)->saved.outcome, SAVE_BEST);
    assert_name_refused(world, "\u3164", "can be seen");
    world_destroy(world);
}
END_TEST

/* With the user's own key, or the one that a bot derives from it. */
static SaveOutcome finish_as_user(World *world, const char *name, bool bot)
{
    Guest *guest =
        world_join(world, (SessionConfig){.room = "practice", .name = name, .bot = bot}, "");
    guest->track = dash_after(0);
    RUN_UNTIL(world, 5, guest->saved_count == 1);
    world_leave(guest);
    return guest->saved.outcome;
}

START_TEST(a_person_and_their_bot_share_a_name_whichever_came_first)
{
    World *world = open_dash();
    ck_assert_int_eq(finish_as_user(world, "Stu1", true), SAVE_BEST);
    ck_assert_int_eq(finish_as_user(world, "Stu1", false), SAVE_BEST);
    world_destroy(world);
    change_elsewhere("DELETE FROM names; DELETE FROM records");
    world = open_dash();
    ck_assert_int_eq(finish_as_user(world, "Stu1", false), SAVE_BEST);
    ck_assert_int_eq(finish_as_user(world, "Stu1", true), SAVE_BEST);
    assert_turned_away(world, "Stu1", "stranger");
    world_destroy(world);
}
END_TEST

START_TEST(a_bot_that_owned_a_name_before_shares_it_after_its_next_finish)
{
    World *world = open_dash();
    finish_as_user(world, "Stu1", true);
    world_destroy(world);
    change_elsewhere("UPDATE names SET parent = NULL, folded = NULL");
    world = open_dash();
    const Guest *person = world_join(world, (SessionConfig){.name = "Stu1"}, "");
    RUN_UNTIL(world, 5, person->status->state == SESSION_FAILED);
    ck_assert_int_eq(finish_as_user(world, "Stu1", true), SAVE_NO_BETTER);
    ck_assert_int_eq(finish_as_user(world, "Stu1", false), SAVE_BEST);
    world_destroy(world);
}
END_TEST

START_TEST(a_bot_cannot_name_a_parent_whose_key_it_lacks)
{
    World *world = open_dash();
    const Guest *ada = finish(world, "Ada", "a", false, 0);
    const Guest *bot = enter(world, "Ada", "b", true, 0);
    bot->session->params.parent.key = ada->session->params.identity.key;
    RUN_UNTIL(world, 5, bot->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(bot->status->failure.text, "not that of the parent key");
    world_destroy(world);
}
END_TEST

START_TEST(a_freed_name_can_be_claimed_here_and_on_a_server_that_shares_the_folder)
{
    World *world = open_dash();
    finish(world, "Ada", "a", false, 0);
    run_admin_command(world, "{\"command\": \"free-name\", \"name\": \"ADA\"}");
    ck_assert_int_eq(finish(world, "Ada", "b", false, 0)->saved.outcome, SAVE_BEST);

    change_elsewhere("DELETE FROM names");
    assert_turned_away(world, "Ada", "c");
    ck_assert_int_eq(finish(world, "Ada", "c", false, 0)->saved.outcome, SAVE_BEST);
    world_destroy(world);
}
END_TEST

START_TEST(a_read_from_before_a_name_was_freed_does_not_take_it_back)
{
    World *world = open_dash();
    finish(world, "Ada", "a", false, 0);
    RecordQueue *records = world->server->records;
    const PlayerKeys stranger = {.key = {{1}}};
    ck_assert(!records_check_name(records, "ADA", stranger, false, &(Error){0}));
    records_update(records);
    records_wait(records);
    change_elsewhere("DELETE FROM names");
    records_forget_name(records, "ada");
    records_update(records);
    ck_assert_int_eq(records_judge_name(records, "ADA", stranger), NAME_FREE);
    world_destroy(world);
}
END_TEST

static char *log_of_a_start(void)
{
    ck_assert(freopen("log", "w", stderr));
    world_destroy(open_dash());
    fflush(stderr);
    return scratch_read("log");
}

START_TEST(a_lost_database_or_key_is_logged_and_the_replays_stay)
{
    char *log = log_of_a_start();
    ck_assert_ptr_null(strstr(log, "warning"));
    free(log);
    World *world = open_dash();
    finish(world, "Ada", "a", false, 0);
    world_destroy(world);
    scratch_write("data/records.db", "");
    ck_assert_int_eq(unlink("data/server.key"), 0);
    log = log_of_a_start();
    ASSERT_MENTIONS(log, "records.db is new or empty, but there are replays beside it (1)");
    ASSERT_MENTIONS(log, "server.key was missing");
    ck_assert(!fs_exists("data/" STORE_ORPHANS));
    free(log);
}
END_TEST

/* Two runs finish, and neither is announced as saved. */
static Guest *play_on_unsaved(World *world)
{
    Guest *guest = enter(world, "Ann", "a", false, 10);
    RUN_UNTIL(world, 5, guest->result_count == 1);
    guest->track = dash_after(0);
    session_restart(guest->session);
    RUN_UNTIL(world, 5, guest->result_count == 2);
    world_run(world, 2);
    ck_assert_int_eq(guest->saved_count, 0);
    const RecordHealth health = records_health(world->server->records);
    ck_assert(health.failing && health.waiting == 2 && health.failures > 0);
    ck_assert_uint_eq(guest->status->board.people.total, 0);
    assert_turned_away(world, "Ann", "second");
    return guest;
}

static void assert_catches_up(World *world, const Guest *guest)
{
    RUN_UNTIL(world, 2, guest->saved_count == 2);
    ck_assert_int_eq(guest->saved.outcome, SAVE_BEST);
    ck_assert_uint_eq(guest->saved.best_ms, guest->results[1].time_ms);
    RUN_UNTIL(world, 2, has_replay(guest, DOWNLOAD_BEST, &guest->results[1]));
    ck_assert(!records_health(world->server->records).failing);
    ck_assert(records_are_idle(world->server->records));
    world_destroy(world);
}

START_TEST(a_locked_database_is_tried_again_while_play_goes_on)
{
    World *world = open_dash();
    sqlite3 *other = NULL;
    sqlite3_open("data/records.db", &other);
    ck_assert_int_eq(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    const Guest *guest = play_on_unsaved(world);
    sqlite3_close(other);
    assert_catches_up(world, guest);
}
END_TEST

START_TEST(a_waiting_finish_outlives_its_room_and_its_course)
{
    World *world = open_dash();
    ck_assert_int_eq(rmdir("data/replays"), 0);
    scratch_write("data/replays", "");
    world_leave(play_on_unsaved(world));
    ServerSettings settings = world_settings("girders");
    settings.room_count = 1;
    settings.rooms[0] = (RoomSettings){.name = "other", .mode = MODE_PRACTICE};
    RoomSet room_set;
    Error error;
    ck_assert(room_set_load(&room_set, &settings, &error));
    RoomManager *room_manager = &world->server->room_manager;
    room_manager_adopt(room_manager, &room_set, world->server->tick);
    room_set_clear(&room_set);
    RUN_UNTIL(world, 60, room_manager->closing_count == 0 && room_manager->hosted_count == 1);

    const Guest *heir = world_play(world, "other", NULL, "");
    RUN_UNTIL(world, 2, heir->status->state == SESSION_JOINED);
    ck_assert_int_eq(unlink("data/replays"), 0);
    RUN_UNTIL(world, 3, records_are_idle(world->server->records));
    world_run(world, 1);
    ck_assert_int_eq(heir->saved_count, 0);
    world_destroy(world);
    world = open_dash();
    ck_assert_uint_eq(world->hosted->boards->records.boards[false].leaders.total, 1);
    world_destroy(world);
}
END_TEST

static atomic_bool disk_is_full;

static ssize_t write_unless_full(int file, const void *bytes, size_t size, off_t offset)
{
    if (!disk_is_full)
        return pwrite(file, bytes, size, offset);
    errno = ENOSPC;
    return -1;
}

START_TEST(a_full_database_is_reported_and_tried_again_while_play_goes_on)
{
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    files->xSetSystemCall(files, "pwrite", (sqlite3_syscall_ptr)write_unless_full);
    files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)write_unless_full);
    ck_assert(freopen("log", "w", stderr));
    World *world = open_dash();
    disk_is_full = true;
    const Guest *guest = play_on_unsaved(world);
    disk_is_full = false;
    assert_catches_up(world, guest);
    fflush(stderr);
    char *log = scratch_read("log");
    ASSERT_MENTIONS(log, "records.db: database or disk is full");
    ASSERT_MENTIONS(log, "saving again");
    free(log);
}
END_TEST

START_TEST(a_run_is_not_saved_until_its_replay_can_be_written)
{
    World *world = open_dash();
    ck_assert_int_eq(rmdir("data/replays"), 0);
    scratch_write("data/replays", "");
    const Guest *guest = play_on_unsaved(world);
    ck_assert_int_eq(unlink("data/replays"), 0);
    assert_catches_up(world, guest);
}
END_TEST

START_TEST(a_cached_board_agrees_with_sorting_everybody)
{
    enum { PLAYERS = 30 };
    uint32_t bests[PLAYERS] = {0};
    uint32_t set_at[PLAYERS] = {0};
    CachedBoard board = {0};
    for (uint32_t turn = 1, seed = 1; turn < 600; turn++) {
        seed = seed * 1664525 + 1013904223;
        const uint8_t who = (uint8_t)((seed >> 24) % PLAYERS);
        const uint32_t time_ms = 100 - turn / 10 + (seed >> 12) % 8;
        const bool better = bests[who] == 0 || time_ms < bests[who];
        const Author author = {.name = {(char)('A' + who)}, .key = {{who}}};
        ck_assert(cached_board_note(&board, &(Record){.author = author, .time_ms = time_ms}) ==
                  better);
        if (!better)
            continue;
        bests[who] = time_ms;
        set_at[who] = turn;
        for (int i = 0; i < PLAYERS; i++) {
            uint32_t place = 1;
            uint32_t line = 0;
            for (int j = 0; j < PLAYERS; j++) {
                place += bests[j] != 0 && bests[j] < bests[i];
                line += bests[j] == bests[i] && set_at[j] < set_at[i];
            }
            line += place - 1;
            if (bests[i] == 0)
                continue;
            ck_assert_uint_eq(cached_board_place(&board, bests[i]), place);
            if (line < LEADERS_MAX)
                ck_assert(board.leaders.top[line].name[0] == 'A' + i &&
                          board.leaders.top[line].place == place);
        }
    }
    ck_assert_uint_eq(board.leaders.total, PLAYERS);
    cached_board_clear(&board);
}
END_TEST

START_TEST(an_hour_of_mouse_play_is_kept_whole_and_a_tick_more_is_not)
{
    InputLog log = {0};
    for (uint32_t tick = 0; tick < REPLAY_TICKS_MAX; tick++)
        input_log_add(&log, tick,
                      input_alone((Input){.buttons = BUTTON_AIM, .aim = 7 * tick % AIM_STEPS}), 1);
    ck_assert_uint_le(log.size, 2 * REPLAY_TICKS_MAX + 1);
    InputTrack track = input_log_track(&log);
    ck_assert_uint_eq(track.count, REPLAY_TICKS_MAX);
    ck_assert_uint_eq(input_track_at(&track, 200001).seats[0].aim, 7 * 200001 % AIM_STEPS);
    input_track_destroy(&track);
    input_log_add(&log, REPLAY_TICKS_MAX, (RunInput){0}, 1);
    ck_assert(log.overflowed && !log.bytes);
}
END_TEST

RUN_TESTS("records", boards_share_ties_keep_bots_apart_and_outlive_the_server,
          the_record_and_ones_own_best_come_as_replays_and_stay_fresh,
          a_second_key_cannot_take_a_name_even_from_inside_the_room,
          a_slower_run_is_saved_once_another_server_has_removed_the_best,
          a_better_time_from_another_server_stands, lookalike_and_blank_names_are_turned_away,
          a_name_that_could_not_be_claimed_today_stays_its_owners,
          a_person_and_their_bot_share_a_name_whichever_came_first,
          a_bot_that_owned_a_name_before_shares_it_after_its_next_finish,
          a_bot_cannot_name_a_parent_whose_key_it_lacks,
          a_freed_name_can_be_claimed_here_and_on_a_server_that_shares_the_folder,
          a_lost_database_or_key_is_logged_and_the_replays_stay,
          a_waiting_finish_outlives_its_room_and_its_course,
          a_read_from_before_a_name_was_freed_does_not_take_it_back,
          a_locked_database_is_tried_again_while_play_goes_on,
          a_full_database_is_reported_and_tried_again_while_play_goes_on,
          a_run_is_not_saved_until_its_replay_can_be_written,
          a_cached_board_agrees_with_sorting_everybody,
          an_hour_of_mouse_play_is_kept_whole_and_a_tick_more_is_not)
