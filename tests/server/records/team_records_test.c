#include "protocol/codec/message.h"
#include "server/records/records.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/store/memory_store.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

static const Author players[] = {{.name = "Ann", .key = {{1}}}, {.name = "Bo", .key = {{2}}}};

static FinishedRun drive_route(const Course *course)
{
    Route route = kept_routes_best(course, NULL, NULL);
    FinishedRun finish = {.course = course};
    RunState state;
    TrackPlayer player = track_player_start(&route.track, &course->level, REPLAY_TICKS_MAX, &state);
    while (track_player_step(&player))
        input_log_add(&finish.inputs, state.progress.ticks - 1, player.input, 2);
    finish.result =
        (Result){.time_ms = state.progress.time_ms, .hash = game_hash(&state, &course->level)};
    for (int seat = 0; seat < 2; seat++)
        finish.seats[seat] = (FinishedSeat){{10 + (uint64_t)seat, 0}, .author = players[seat]};
    input_track_destroy(&route.track);
    return finish;
}

static RecordOutcome await_outcome(RecordQueue *records)
{
    RecordOutcome outcome;
    while (!records_poll(records, &outcome)) {
        ck_assert(!records_are_idle(records));
        records_update(records);
        records_wait(records);
    }
    return outcome;
}

START_TEST(every_member_is_told_and_can_fetch_the_teams_replay)
{
    Course *course = catalogue_builtin("leg-up");
    RecordQueue *records = records_create(memory_store_create(), &(Error){0});
    const CachedBoard *board = &records_hold_boards(records, course->hash)->records.boards[false];
    const FinishedRun finish = drive_route(course);
    records_submit(records, finish);
    for (int seat = 0; seat < 2; seat++) {
        const RecordOutcome outcome = await_outcome(records);
        ck_assert_uint_eq(outcome.ticket.id, finish.seats[seat].ticket.id);
        ck_assert(outcome.saved.outcome == SAVE_BEST && outcome.saved.place == 1);
        ck_assert_uint_eq(cached_board_own_best(board, players[seat].key).time_ms,
                          finish.result.time_ms);
        ck_assert_int_eq(
            records_judge_name(records, players[seat].name, (PlayerKeys){.key = {{9}}}),
            NAME_TAKEN);
    }
    ck_assert(records_are_idle(records));
    ck_assert_str_eq(board->leaders.top[0].name, "Ann");
    ck_assert_str_eq(board->leaders.top[0].partners[0], "Bo");

    records_fetch_best(records, finish.seats[1].ticket, course, &players[1]);
    const Bytes bytes = await_outcome(records).replay;
    Replay replay;
    RunState state;
    Error error;
    ck_assert_msg(replay_read(&replay, bytes.data, bytes.size, &error) &&
                      replay_verify(&replay, &state, &error),
                  "%s", error.text);
    for (int seat = 0; seat < 2; seat++)
        ck_assert(key_equal(replay.authors[seat].key, players[seat].key));
    replay_destroy(&replay);
    free(bytes.data);
    records_destroy(records);
    course_release(course);
}
END_TEST

/* Two full leaderboards of teams of four, as a client reads them. */
static Board send_full_board(size_t name_length)
{
    BoardEntry entry = {.time_ms = 123456, .place = 10, .partner_count = SEATS_MAX - 1};
    memset(entry.name, 'a', name_length);
    for (int i = 0; i < entry.partner_count; i++)
        memset(entry.partners[i], 'b' + i, name_length);
    Message message = {MESSAGE_BOARD, .board.people = {.total = 5000, .count = LEADERS_MAX}};
    for (int i = 0; i < LEADERS_MAX; i++)
        message.board.people.top[i] = entry;
    message.board.bots = message.board.people;
    board_fit(&message.board);
    const Protocol protocol = {.version = 2};
    uint8_t bytes[MESSAGE_MAX];
    const size_t size = message_encode(&message, protocol, bytes);
    Message read;
    ck_assert(size > 0 && message_decode(&read, protocol, (ByteSpan){bytes, size}));
    ck_assert_str_eq(read.board.bots.top[read.board.bots.count - 1].partners[2], entry.partners[2]);
    return read.board;
}

START_TEST(a_board_of_teams_always_fits_in_a_packet)
{
    const Board usual = send_full_board(10);
    ck_assert(usual.people.count == LEADERS_MAX && usual.bots.count == LEADERS_MAX);
    const Board longest = send_full_board(NAME_SIZE - 1);
    ck_assert(longest.people.count >= 4 && longest.bots.count >= 4);
}
END_TEST

RUN_TESTS("team records", every_member_is_told_and_can_fetch_the_teams_replay,
          a_board_of_teams_always_fits_in_a_packet)
