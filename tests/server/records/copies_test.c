#include "client/net/session_requests.h"
#include "server/admin/native/native_commands.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/store/memory_store.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdlib.h>
#include <string.h>

/* A run of its own for each seed. It goes right after `wait` ticks, and taps a key on the way. */
static InputTrack walk(uint64_t seed, uint32_t wait)
{
    Random random = {seed};
    InputTrack track = {0};
    Input input = {.move = AXIS_MAX};
    for (uint32_t tick = wait; tick < wait + 150; tick += 4 + random_below(&random, 6)) {
        input_track_set(&track, tick, input_alone(input));
        input.buttons ^= (uint8_t)(random_below(&random, 2) ? BUTTON_TIE : BUTTON_CLIMB);
    }
    return track;
}

static const char *long_pier(void)
{
    return map_file(
        "pier.tmj",
        MAP_OF("", MAP_LAYER(MAP_START ",{'type':'solid','x':-200,'y':-80,'width':2000,"
                                       "'height':40},{'class':'finish','x':900,'y':-200,"
                                       "'width':10,'height':200}")));
}

typedef struct {
    Course *course;
    RecordQueue *records;
    const CachedBoard *people;
    Route routes[SKILL_COUNT];
} TestBoard;

static TestBoard open_board(const char *course)
{
    TestBoard board = {0};
    Error error;
    board.course = catalogue_open(course, &error);
    board.records = records_create(memory_store_create(), &error);
    ck_assert_ptr_nonnull(board.course);
    board.people = &records_hold_boards(board.records, board.course->hash)->records.boards[false];
    return board;
}

static void close_board(TestBoard *board)
{
    records_destroy(board->records);
    course_release(board->course);
}

/* Takes `track` over. The players are numbered from `player`, and those from 1000 are bots. */
static SaveOutcome submit(TestBoard *board, int player, InputTrack track)
{
    const Level *level = &board->course->level;
    FinishedRun finish = {.course = board->course, .hold_copies = true, .routes = board->routes};
    RunState state;
    TrackPlayer run = track_player_start(&track, level, REPLAY_TICKS_MAX, &state);
    while (track_player_step(&run))
        input_log_add(&finish.inputs, state.progress.ticks - 1, run.input, level_seats(level));
    input_track_destroy(&track);
    ck_assert(state.progress.finished);
    finish.result = (Result){.time_ms = state.progress.time_ms, .hash = game_hash(&state, level)};
    for (int seat = 0; seat < level_seats(level); seat++) {
        Author *author = &finish.seats[seat].author;
        text_format(author->name, NAME_SIZE, "player %d", player + seat);
        memcpy(author->key.bytes, author->name, strlen(author->name));
        author->bot = player >= 1000;
    }
    records_submit(board->records, finish);
    RecordOutcome outcome = {0};
    while (!records_are_idle(board->records)) {
        records_follow(board->records, 0, 0);
        records_update(board->records);
        records_wait(board->records);
        records_poll(board->records, &outcome);
    }
    return outcome.saved.outcome;
}

static void count_entry(void *count, const char *key, const json_t *value)
{
    (void)key, (void)value;
    ++*(int *)count;
}

static int count_held(const TestBoard *board)
{
    int count = 0;
    shared_entries_each(records_entries(board->records), WITHHELD_KIND, 0, count_entry, &count);
    return count;
}

START_TEST(the_pilots_routes_are_held_from_people_but_not_from_bots)
{
    static const struct {
        const char *course;
        Skill skill;
    } cases[] = {{"girders", SKILL_ACE},
                 {"drydock", SKILL_FAIR},
                 {"leg-up", SKILL_ACE},
                 {"quay", SKILL_ACE},
                 {"quay-duo", SKILL_GOOD}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestBoard board = open_board(cases[i].course);
        Route route = kept_routes_eased(board.course, NULL, cases[i].skill, NULL, NULL);
        ck_assert_msg(submit(&board, 1, input_track_copy(&route.track)) == SAVE_HELD, "%s",
                      cases[i].course);
        ck_assert_uint_eq(board.people->leaders.total, 0);
        ck_assert_int_eq(submit(&board, 1000, route.track), SAVE_BEST);
        close_board(&board);
    }
}
END_TEST

START_TEST(a_custom_courses_route_and_a_bots_record_count_too)
{
    TestBoard board = open_board(long_pier());
    board.routes[SKILL_GOOD] = (Route){walk(1, 0), .progress.finished = true};
    ck_assert_int_eq(submit(&board, 1, walk(1, 9)), SAVE_HELD);
    ck_assert_int_eq(submit(&board, 1000, walk(2, 0)), SAVE_BEST);
    ck_assert_int_eq(submit(&board, 2, walk(2, 9)), SAVE_HELD);
    input_track_destroy(&board.routes[SKILL_GOOD].track);
    close_board(&board);
}
END_TEST

START_TEST(a_player_may_improve_on_their_own_record_but_not_on_anothers)
{
    TestBoard board = open_board(long_pier());
    ck_assert_int_eq(submit(&board, 1, walk(1, 30)), SAVE_BEST);
    ck_assert_int_eq(submit(&board, 1, walk(1, 20)), SAVE_BEST);
    ck_assert_int_eq(submit(&board, 2, walk(2, 40)), SAVE_BEST);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(submit(&board, 2, walk(1, (uint32_t[]){10, 15, 5}[i])), SAVE_HELD);
        ck_assert_int_eq(count_held(&board), 1);
    }
    ck_assert_str_eq(board.people->leaders.top[0].name, "player 1");
    ck_assert_uint_eq(board.people->leaders.total, 2);
    close_board(&board);
}
END_TEST

START_TEST(a_large_boards_leaders_and_neighbours_are_compared)
{
    TestBoard board = open_board(long_pier());
    for (int player = 1; player <= 150; player++)
        ck_assert_int_eq(submit(&board, player, walk((uint64_t)player, (uint32_t)player)),
                         SAVE_BEST);
    ck_assert_int_eq(submit(&board, 201, walk(3, 500)), SAVE_HELD);
    ck_assert_int_eq(submit(&board, 202, walk(70, 72)), SAVE_HELD);
    ck_assert_int_eq(submit(&board, 203, walk(149, 147)), SAVE_HELD);
    close_board(&board);
}
END_TEST

/* The caller frees the result, which is NULL if the command fails. */
static json_t *admin(World *world, const char *name, const char *run)
{
    const AdminTarget target = native_commands_target(world->server, NULL);
    AdminCommand *command =
        admin_command_start(&target, json_pack("{ss ss*}", "command", name, "record", run));
    while (!admin_command_poll(command)) {
        if (command->job)
            job_wait(command->job);
        world_step(world);
    }
    json_t *result = command->ok ? json_incref(command->result) : NULL;
    admin_command_destroy(command);
    return result;
}

static const char *text_of(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static World *open_pier(void)
{
    ServerSettings settings = world_settings(long_pier());
    settings.hold_copies = server_settings_default().hold_copies;
    settings.data = "data";
    return world_create(settings);
}

static Guest *play(World *world, const char *name, const InputTrack *track, uint16_t protocol)
{
    Guest *guest = world_join(world, (SessionConfig){.room = "practice", .name = name}, "");
    ck_assert(identity_open(&guest->session->params.identity, name, &(Error){0}));
    guest->session->params.version = protocol;
    guest->track = track;
    RUN_UNTIL(world, 20, guest->saved_count == 1);
    return guest;
}

START_TEST(a_held_run_outlives_the_server_until_a_moderator_decides)
{
    InputTrack tracks[] = {walk(1, 30), walk(1, 20), walk(1, 10)};
    World *world = open_pier();
    ck_assert_int_eq(play(world, "Ann", &tracks[0], 2)->saved.outcome, SAVE_BEST);
    const Guest *bo = play(world, "Bo", &tracks[1], 2);
    ck_assert_int_eq(bo->saved.outcome, SAVE_HELD);
    RUN_UNTIL(world, 2, strstr(bo->chat.text, "held for review"));
    const Guest *released = play(world, "Cy", &tracks[2], 1);
    ck_assert_int_eq(released->saved.outcome, SAVE_FAILED);
    RUN_UNTIL(world, 2, strstr(released->chat.text, "held for review"));
    world_destroy(world);

    world = open_pier();
    json_t *held = admin(world, "held", NULL);
    ck_assert_uint_eq(json_array_size(held), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *run = json_array_get(held, i);
        ck_assert_str_eq(text_of(run, "reason"), "its inputs match record 1, by Ann");
        json_t *result = admin(world, "review", text_of(run, "record"));
        Replay replay;
        ck_assert(replay_load(&replay, text_of(result, "replay"), &(Error){0}));
        ck_assert_str_eq(replay.authors[0].name, text_of(run, "name"));
        replay_destroy(&replay);
        json_decref(result);
        const bool honest = strcmp(text_of(run, "name"), "Bo") == 0;
        result = admin(world, honest ? "approve" : "reject", text_of(run, "record"));
        ck_assert_ptr_nonnull(result);
        json_decref(result);
        ck_assert_ptr_null(admin(world, "approve", text_of(run, "record")));
    }
    json_decref(held);
    const Leaderboard *people = &world->hosted->boards->records.boards[false].leaders;
    RUN_UNTIL(world, 2, people->total == 2);
    ck_assert_str_eq(people->top[0].name, "Bo");
    world_destroy(world);

    /* Ann's improvement now resembles Bo's record, as her standing best does. */
    world = open_pier();
    ck_assert_int_eq(play(world, "Ann", &tracks[2], 2)->saved.outcome, SAVE_BEST);
    held = admin(world, "held", NULL);
    ck_assert(json_is_array(held) && json_array_size(held) == 0);
    json_decref(held);
    world_destroy(world);
    for (size_t i = 0; i < COUNT_OF(tracks); i++)
        input_track_destroy(&tracks[i]);
}
END_TEST

static void await_finish(World *world, Guest *guest, const InputTrack *track, SaveOutcome outcome)
{
    const int before = guest->saved_count;
    guest->track = track;
    session_restart(guest->session);
    RUN_UNTIL(world, 20, guest->saved_count > before);
    ck_assert_int_eq(guest->saved.outcome, outcome);
    world_step(world);
}

static void decide(World *world, const char *verdict)
{
    json_t *held = admin(world, "held", NULL);
    ck_assert_uint_eq(json_array_size(held), 1);
    json_t *result = admin(world, verdict, text_of(json_array_get(held, 0), "record"));
    ck_assert_ptr_nonnull(result);
    json_decref(result);
    json_decref(held);
}

static World *open_qualifying(void)
{
    ServerSettings settings = world_settings(long_pier());
    settings.hold_copies = true;
    settings.data = "data";
    settings.rooms[settings.room_count++] = (RoomSettings){
        "practice", .mode = MODE_PRACTICE, .tournament.rules = {.opens = 1, .closes = 1000}};
    World *world = world_create(settings);
    world->server->date = 100;
    return world;
}

START_TEST(a_held_run_qualifies_only_once_it_is_approved)
{
    InputTrack original = walk(1, 30), honest = walk(2, 60);
    InputTrack copies[] = {walk(1, 20), walk(1, 25), walk(1, 10)};
    World *world = open_qualifying();
    const Qualifying *board = &world_room(world, "practice")->qualifying;
    play(world, "Ann", &original, 2);
    Guest *bo = play(world, "Bo", &honest, 2);
    const uint32_t honest_ms = bo->saved.time_ms;

    /* The second is slower than the one that is held, and so gets no note of its own. */
    for (size_t i = 0; i < 2; i++) {
        await_finish(world, bo, &copies[i], SAVE_HELD);
        ck_assert_uint_eq(board->count, 2);
        ck_assert_uint_eq(board->times[1].time_ms, honest_ms);
    }
    decide(world, "reject");
    await_finish(world, bo, &copies[2], SAVE_HELD);
    ck_assert_str_eq(board->times[0].name, "Ann");
    ck_assert_uint_eq(board->times[1].time_ms, honest_ms);

    decide(world, "approve");
    RUN_UNTIL(world, 2, strcmp(board->times[0].name, "Bo") == 0);
    ck_assert_uint_eq(board->times[0].time_ms, bo->saved.time_ms);
    world_destroy(world);
    input_track_destroy(&original);
    input_track_destroy(&honest);
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        input_track_destroy(&copies[i]);
}
END_TEST

/* The taps do not change a walk's time, so the honest runs have the very times of the copies. */
START_TEST(a_rejected_time_stays_off_the_board_when_a_later_record_equals_it)
{
    InputTrack original = walk(1, 30);
    InputTrack copies[] = {walk(1, 20), walk(1, 10)}, honest[] = {walk(2, 20), walk(2, 10)};
    World *world = open_qualifying();
    const Qualifying *board = &world_room(world, "practice")->qualifying;
    play(world, "Ann", &original, 2);
    Guest *bo = play(world, "Bo", &copies[0], 2);
    uint32_t copies_ms[] = {bo->saved.time_ms, 0};
    await_finish(world, bo, &copies[1], SAVE_HELD);
    copies_ms[1] = bo->saved.time_ms;
    decide(world, "reject");
    world->server->date = 1000;
    for (size_t i = 0; i < COUNT_OF(honest); i++) {
        await_finish(world, bo, &honest[i], SAVE_BEST);
        ck_assert_uint_eq(bo->saved.time_ms, copies_ms[i]);
        world_run(world, 0.1);
        ck_assert_int_eq(board->state, QUALIFYING_CLOSED);
        ck_assert_uint_eq(board->count, 1);
        input_track_destroy(&copies[i]);
    }
    world_destroy(world);
    input_track_destroy(&original);
    for (size_t i = 0; i < COUNT_OF(honest); i++)
        input_track_destroy(&honest[i]);
}
END_TEST

static Guest *enter_heat(World *world, const char *name, const InputTrack *track)
{
    Guest *guest = world_join(world, (SessionConfig){.room = "race", .name = name}, "");
    ck_assert(identity_open(&guest->session->params.identity, name, &(Error){0}));
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    guest->track = track;
    return guest;
}

/* Bo copies Ann's record, and Cy is honest. They wait so long before they start to walk. */
static void race_a_copy(bool knockout, uint32_t bo_wait, uint32_t cy_wait, uint16_t winners_points)
{
    InputTrack original = walk(1, 60), copy = walk(1, bo_wait), honest = walk(2, cy_wait);
    ServerSettings settings = world_settings(long_pier());
    settings.hold_copies = true;
    settings.knockout = knockout;
    World *world = world_create(settings);
    play(world, "Ann", &original, 2);
    const Guest *bo = enter_heat(world, "Bo", &copy), *cy = enter_heat(world, "Cy", &honest);
    RUN_UNTIL(world, 60, cy->status->round.phase == PHASE_PODIUM && cy->status->cup.heats == 1);
    const Member *copier = world_member(world, bo), *winner = world_member(world, cy);
    ck_assert_int_eq(bo->saved.outcome, SAVE_HELD);
    ck_assert_uint_eq(copier->points, 0);
    ck_assert_uint_eq(copier->rank.place, 2);
    ck_assert_uint_eq(copier->cup.out_in, knockout);
    ck_assert_uint_eq(winner->rank.place, 1);
    ck_assert_uint_eq(cy->status->cup.own.points, winners_points);
    world_destroy(world);
    input_track_destroy(&original);
    input_track_destroy(&copy);
    input_track_destroy(&honest);
}

START_TEST(a_held_run_comes_last_in_its_heat_and_scores_nothing)
{
    race_a_copy(false, 10, 40, 10);
    race_a_copy(true, 10, 40, 1);
}
END_TEST

START_TEST(the_podium_waits_for_the_check_of_the_last_finisher)
{
    race_a_copy(false, 40, 10, 10);
}
END_TEST

RUN_TESTS("copies", the_pilots_routes_are_held_from_people_but_not_from_bots,
          a_custom_courses_route_and_a_bots_record_count_too,
          a_player_may_improve_on_their_own_record_but_not_on_anothers,
          a_large_boards_leaders_and_neighbours_are_compared,
          a_held_run_outlives_the_server_until_a_moderator_decides,
          a_held_run_qualifies_only_once_it_is_approved,
          a_rejected_time_stays_off_the_board_when_a_later_record_equals_it,
          a_held_run_comes_last_in_its_heat_and_scores_nothing,
          the_podium_waits_for_the_check_of_the_last_finisher)
