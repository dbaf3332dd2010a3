#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/replay.h"
#include "tests/support/masher.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <stdlib.h>

/* Offsets and sizes from docs/replays.md. */
enum { FORMAT_AT = 8, LENGTH_AT = 10, SECTIONS_AT = 14, CHECKSUM_SIZE = 16 };
enum { MINUTE = 60 * TICK_HZ };

static const Author ada = {"Ada \xc3\xa9", {{1, 2, 3}}, false, 1700000000};

static Replay piloted(const char *name)
{
    Course *course = catalogue_builtin(name);
    Route route = kept_routes_best(course, NULL, NULL);
    const Replay replay = replay_create(course, &route.track, REPLAY_TICKS_MAX, &ada);
    ck_assert(replay.progress.finished);
    ck_assert_uint_eq(replay.progress.time_ms, route.progress.time_ms);
    input_track_destroy(&route.track);
    course_release(course);
    return replay;
}

static bool accepts(Bytes bytes, Error *error)
{
    Replay replay;
    RunState state;
    const bool sound = replay_read(&replay, bytes.data, bytes.size, error) &&
                       replay_verify(&replay, &state, error);
    replay_destroy(&replay);
    return sound;
}

static void assert_bytes_refused(Bytes bytes, const char *reason)
{
    Error error;
    ck_assert_msg(!accepts(bytes, &error), "accepted, though %s", reason);
    ASSERT_MENTIONS(error.text, reason);
}

/* Written anew, so that its checksum is right, as a forger's would be. */
static void assert_refused(const Replay *replay, const char *reason)
{
    const Bytes bytes = replay_write(replay);
    assert_bytes_refused(bytes, reason);
    free(bytes.data);
}

static void mend_frame(Bytes bytes)
{
    for (int i = 0; i < 4; i++)
        bytes.data[LENGTH_AT + i] = (uint8_t)(bytes.size >> 8 * i);
    const size_t body = bytes.size - CHECKSUM_SIZE;
    crypto_generichash(bytes.data + body, CHECKSUM_SIZE, bytes.data, body, NULL, 0);
}

static Bytes piloted_bytes(const char *name)
{
    Replay replay = piloted(name);
    const Bytes bytes = replay_write(&replay);
    replay_destroy(&replay);
    return bytes;
}

static void assert_round_trip(const Replay *replay)
{
    const Bytes bytes = replay_write(replay);
    Replay copy;
    RunState state;
    Error error;
    ck_assert_msg(replay_read(&copy, bytes.data, bytes.size, &error), "%s", error.text);
    ck_assert_msg(replay_verify(&copy, &state, &error), "%s", error.text);
    ck_assert(course_hash_equal(copy.course->hash, replay->course->hash));
    ck_assert_str_eq(copy.course->name, replay->course->name);
    ck_assert_str_eq(copy.course->title, replay->course->title);
    ck_assert_str_eq(copy.authors[0].name, ada.name);
    ck_assert(key_equal(copy.authors[0].key, ada.key));
    ck_assert_int_eq(copy.authors[0].date, ada.date);
    ck_assert_uint_eq(state.progress.time_ms, replay->progress.time_ms);
    ck_assert_uint_eq(game_hash(&state, &copy.course->level), replay->hash);
    uint32_t differences = 0;
    for (uint32_t tick = 0; tick < replay->progress.ticks; tick++)
        differences += !run_input_equal(input_track_at(&copy.track, tick),
                                        input_track_at(&replay->track, tick));
    ck_assert_uint_eq(differences, 0);
    replay_destroy(&copy);
    free(bytes.data);
}

START_TEST(a_finish_in_every_kit_survives_the_file)
{
    const char *const names[] = {"bridge", "workshop-tendril", "workshop-tongue", "gale"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Replay replay = piloted(names[i]);
        assert_round_trip(&replay);
        replay_destroy(&replay);
    }
}
END_TEST

START_TEST(random_play_under_changed_tuning_survives_the_file)
{
    Course *course = catalogue_builtin("sandbox");
    Error error;
    ck_assert(course_tune(course, "gravity", 21.5, &error) && course_finalize(course, &error));
    InputTrack track = {0};
    Masher masher = masher_create(1);
    for (uint32_t tick = 0; tick < MINUTE; tick++)
        input_track_set(&track, tick, input_alone(masher_next(&masher)));
    const uint32_t lengths[] = {0, 1, MINUTE / 2, MINUTE};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        Replay replay = replay_create(course, &track, lengths[i], &ada);
        assert_round_trip(&replay);
        replay_destroy(&replay);
    }
    input_track_destroy(&track);
    course_release(course);
}
END_TEST

START_TEST(a_changed_result_is_refused)
{
    Replay honest = piloted("bridge");
    Replay forged = honest;
    forged.progress.time_ms--;
    assert_refused(&forged, "it claims a time of");
    forged = honest;
    forged.progress.ticks++;
    assert_refused(&forged, "ticks, but its inputs finish after");
    forged = honest;
    forged.progress.finished = false;
    assert_refused(&forged, "it claims no finish");
    forged = honest;
    forged.splits[0]--;
    assert_refused(&forged, "it claims split 1 at");
    forged = honest;
    forged.progress.stage--;
    assert_refused(&forged, "splits, but its inputs give");
    forged.progress.stage += 2;
    assert_refused(&forged, "splits, but its course has");
    forged = honest;
    forged.hash ^= 1;
    assert_refused(&forged, "it claims to end in state");
    forged = honest;
    forged.physics++;
    assert_refused(&forged, "it was made under physics version");
    replay_destroy(&honest);
}
END_TEST

START_TEST(a_changed_input_is_refused)
{
    Replay race = piloted("girders");
    race.track.count /= 2;
    assert_refused(&race, "but its inputs do not finish");
    replay_destroy(&race);

    /* One step of one axis, which is too little to change the clock. */
    Course *course = catalogue_builtin("calm");
    InputTrack track = {0};
    input_track_set(&track, 0, input_alone((Input){.move = 10}));
    Replay crane = replay_create(course, &track, 100, &ada);
    crane.track.changes[0].input.seats[0].move++;
    assert_refused(&crane, "it claims to end in state");
    replay_destroy(&crane);
    input_track_destroy(&track);
    course_release(course);
}
END_TEST

START_TEST(a_file_cut_at_any_length_is_refused)
{
    const Bytes bytes = piloted_bytes("girders");
    for (size_t size = 0; size < bytes.size; size++) {
        const Bytes cut = {allocate(size, 1), size};
        memcpy(cut.data, bytes.data, size);
        assert_bytes_refused(cut, size == 0 ? "it is empty" : "it is cut short");
        free(cut.data);
    }
    free(bytes.data);
}
END_TEST

START_TEST(any_damaged_byte_is_refused)
{
    const Bytes bytes = piloted_bytes("girders");
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.data[i] ^= 0x10;
        assert_bytes_refused(bytes, i < FORMAT_AT     ? "not a Hawser replay"
                                    : i < LENGTH_AT   ? "newer"
                                    : i < SECTIONS_AT ? " bytes"
                                                      : "checksum");
        bytes.data[i] ^= 0x10;
    }
    free(bytes.data);
}
END_TEST

/* Behind a right checksum, the sections' own checks stand alone. */
START_TEST(a_changed_byte_behind_a_right_checksum_never_gives_another_time)
{
    Replay honest = piloted("girders");
    const Bytes bytes = replay_write(&honest);
    for (size_t i = SECTIONS_AT; i < bytes.size - CHECKSUM_SIZE; i++) {
        const uint8_t bit = (uint8_t)(1 << i % 8);
        bytes.data[i] ^= bit;
        mend_frame(bytes);
        Replay replay;
        RunState state;
        Error error = {.text = ""};
        if (replay_read(&replay, bytes.data, bytes.size, &error) &&
            replay_verify(&replay, &state, &error))
            ck_assert_uint_eq(replay.progress.time_ms, honest.progress.time_ms);
        else
            ck_assert_str_ne(error.text, "");
        replay_destroy(&replay);
        bytes.data[i] ^= bit;
    }
    free(bytes.data);
    replay_destroy(&honest);
}
END_TEST

START_TEST(a_newer_format_is_refused_but_a_new_section_is_skipped)
{
    const Bytes old = piloted_bytes("girders");
    const uint8_t section[] = {9, 2, 'h', 'i'};
    const Bytes bytes = {allocate(old.size + sizeof section, 1), old.size + sizeof section};
    memcpy(bytes.data, old.data, old.size);
    memcpy(bytes.data + old.size - CHECKSUM_SIZE, section, sizeof section);
    mend_frame(bytes);
    Error error;
    ck_assert_msg(accepts(bytes, &error), "%s", error.text);

    bytes.data[FORMAT_AT] = REPLAY_FORMAT + 1;
    mend_frame(bytes);
    assert_bytes_refused(bytes, "is newer than this Hawser's");
    free(bytes.data);
    free(old.data);
}
END_TEST

START_TEST(a_terminal_escape_in_a_name_is_refused)
{
    const Bytes bytes = piloted_bytes("girders");
    size_t at = SECTIONS_AT;
    while (memcmp(bytes.data + at, "Ada ", 4) != 0)
        at++;
    for (size_t i = 0; i < 4; i++)
        bytes.data[at + i] = (uint8_t) "\x1b[2J"[i];
    mend_frame(bytes);
    assert_bytes_refused(bytes, "its author section is malformed");
    free(bytes.data);
}
END_TEST

/* Ten presses and ten releases a second, which is past what a person keeps up. */
static Input type(Random *random, Input held)
{
    if (random_below(random, 3) != 0)
        return held;
    const uint32_t key = random_below(random, 4);
    const int8_t axis = axis_from(random_below(random, 2) ? 1 : -1);
    if (key == 0)
        held.move = (int8_t)(held.move ? 0 : axis);
    else if (key == 1)
        held.reel = (int8_t)(held.reel ? 0 : axis);
    else
        held.buttons ^= key == 2 ? BUTTON_GRAPPLE : BUTTON_JUMP;
    return held;
}

/* The whole file, less the course. The mouse is held down and turns in every tick. */
static size_t size_of_a_minute(bool mouse)
{
    Course *course = catalogue_builtin("bridge");
    InputTrack track = {0};
    Random random = {1};
    Input held = {0};
    for (uint32_t tick = 0; tick < MINUTE; tick++) {
        held = type(&random, held);
        if (mouse)
            input_aim_at(&held, input_aim_degrees(held) + random_between(&random, 1, 10));
        input_track_set(&track, tick, input_alone(held));
    }
    Replay replay = replay_create(course, &track, MINUTE, &ada);
    ck_assert_uint_eq(replay.progress.ticks, MINUTE);
    ck_assert_uint_gt(replay.track.count, 1100);
    const Bytes bytes = replay_write(&replay);
    size_t course_size = 0;
    free(level_bytes_write(&course->level, &course_size));
    free(bytes.data);
    replay_destroy(&replay);
    input_track_destroy(&track);
    course_release(course);
    return bytes.size - course_size;
}

START_TEST(a_minute_of_play_is_small)
{
    ck_assert_uint_lt(size_of_a_minute(false), 4000);
    ck_assert_uint_lt(size_of_a_minute(true), 10000);
}
END_TEST

static Replay mashed_by_a_team(uint32_t ticks)
{
    Course *course = catalogue_builtin("leg-up");
    Masher mashers[] = {masher_create(1), masher_create(2)};
    InputTrack track = {0};
    for (uint32_t tick = 0; tick < ticks; tick++)
        input_track_set(&track, tick,
                        (RunInput){{masher_next(&mashers[0]), masher_next(&mashers[1])}});
    Replay replay = replay_create(course, &track, ticks, &ada);
    replay.authors[1] = (Author){.name = "Robot", .key = {{4}}, .bot = true};
    input_track_destroy(&track);
    course_release(course);
    return replay;
}

START_TEST(only_a_team_is_written_in_format_2_which_keeps_every_seat)
{
    const Bytes solo = piloted_bytes("girders");
    ck_assert_uint_eq(solo.data[FORMAT_AT], 1);
    free(solo.data);

    Replay replay = mashed_by_a_team(600);
    assert_round_trip(&replay);
    const Bytes bytes = replay_write(&replay);
    ck_assert_uint_eq(bytes.data[FORMAT_AT], 2);
    Replay copy;
    ck_assert(replay_read(&copy, bytes.data, bytes.size, &(Error){0}));
    ck_assert(copy.authors[1].bot && copy.authors[1].key.bytes[0] == 4);
    for (uint32_t tick = 0; tick < replay.progress.ticks; tick++)
        ck_assert(run_input_equal(input_track_at(&copy.track, tick),
                                  input_track_at(&replay.track, tick)));
    free(bytes.data);
    replay_destroy(&copy);
    replay_destroy(&replay);
}
END_TEST

START_TEST(a_count_of_seats_that_is_not_the_courses_is_refused)
{
    Replay replay = mashed_by_a_team(0);
    const Bytes bytes = replay_write(&replay);
    uint8_t *authors = bytes.data + SECTIONS_AT + 2 + bytes.data[SECTIONS_AT + 1];
    static const uint8_t wrong_counts[] = {0, 1, 3, 4, 5};
    for (size_t i = 0; i < COUNT_OF(wrong_counts); i++) {
        authors[2] = wrong_counts[i];
        mend_frame(bytes);
        assert_bytes_refused(bytes, "author section is malformed");
    }
    /* As format 1, with one blank author. */
    enum { AUTHOR_FIXED_SIZE = 1 + KEY_SIZE + 1 + 8 };
    const size_t extra = (size_t)authors[1] - AUTHOR_FIXED_SIZE;
    authors[1] = AUTHOR_FIXED_SIZE;
    memset(authors + 2, 0, AUTHOR_FIXED_SIZE);
    uint8_t *rest = authors + 2 + AUTHOR_FIXED_SIZE;
    const Bytes solo = {bytes.data, bytes.size - extra};
    memmove(rest, rest + extra, solo.size - (size_t)(rest - solo.data));
    solo.data[FORMAT_AT] = 1;
    mend_frame(solo);
    assert_bytes_refused(solo, "count of seats, 1, is not its course's, 2");
    free(bytes.data);
    replay_destroy(&replay);
}
END_TEST

RUN_TESTS("replay", a_finish_in_every_kit_survives_the_file,
          random_play_under_changed_tuning_survives_the_file, a_changed_result_is_refused,
          a_changed_input_is_refused, a_file_cut_at_any_length_is_refused,
          any_damaged_byte_is_refused,
          a_changed_byte_behind_a_right_checksum_never_gives_another_time,
          a_newer_format_is_refused_but_a_new_section_is_skipped,
          a_terminal_escape_in_a_name_is_refused, a_minute_of_play_is_small,
          only_a_team_is_written_in_format_2_which_keeps_every_seat,
          a_count_of_seats_that_is_not_the_courses_is_refused)
