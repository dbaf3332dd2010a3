/* The golden bytes were worked out from docs/protocol.md, without this encoder. */
#include "protocol/broadcast/index.h"
#include "protocol/broadcast/segment.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char golden[] =
    "48575347 01 01 05 ac02 3c"                                     /* key, number 5, tick 300 */
    "07 aa000000000000000000000000000000 0172 0163 0154"            /* round 7: "r", "c", "T" */
    "03 e807 c801 02 04 bb000000000000000000000000000000 09 02"     /* heat 2 of 4; two clips */
    "07 01 c801 64 0a 01 02 0f 03 00 03416461 010203 02dead 0221fe" /* Ada, from a state */
    "a90e 0807060504030201"                                         /* finishes */
    "09 02 e802 00 00 02 00 00 04 01 0142 000000 ff1f 00 00 000000 00"; /* a team, replaced */

static Segment example(void)
{
    static const uint8_t state[] = {0xde, 0xad}, right_from_tick_2[] = {0x21, 0xfe};
    return (Segment){
        .number = 5,
        .tick = 300,
        .ticks = 60,
        .key = true,
        .round = {.room = "r",
                  .number = 7,
                  .hash = {{0xaa}},
                  .course = "c",
                  .phase = PHASE_HEAT,
                  .phase_tick = 1000,
                  .heat_start = 200,
                  .heat = 2,
                  .cup_size = 4,
                  .title = "T"},
        .meta = {{0xbb}},
        .ranked = 9,
        .clip_count = 2,
        .clips = {{.run = 1,
                   .start = 200,
                   .first = 100,
                   .ticks = 10,
                   .seats = 1,
                   .inputs = {right_from_tick_2, 2},
                   .entrant = true,
                   .place = 2,
                   .points = 15,
                   .opens = true,
                   .players = {{3, false, "Ada", {1, 2, 3}}},
                   .state = {state, 2},
                   .finishes = true,
                   .time_ms = 1833,
                   .hash = 0x0102030405060708},
                  {.run = 2,
                   .start = 360,
                   .seats = 2,
                   .replaced = true,
                   .opens = true,
                   .players = {{.slot = 4, .bot = true, .name = "B"}, {.slot = NO_SLOT}}}}};
}

static uint8_t bytes[256];
static Segment decoded;
static Error error;

static ByteSpan golden_bytes(void)
{
    size_t size;
    ck_assert_int_eq(sodium_hex2bin(bytes, sizeof bytes, golden, strlen(golden), " ", &size, NULL),
                     0);
    return (ByteSpan){bytes, size};
}

static void assert_encodes_as(Segment *segment, ByteSpan expected)
{
    const Bytes encoded = segment_encode(segment);
    ck_assert_uint_eq(encoded.size, expected.size);
    ck_assert_mem_eq(encoded.data, expected.bytes, expected.size);
    free(encoded.data);
}

START_TEST(a_segment_is_coded_as_documented)
{
    Segment segment = example();
    assert_encodes_as(&segment, golden_bytes());
    ck_assert(segment_decode(&decoded, golden_bytes(), &error));
    assert_encodes_as(&decoded, golden_bytes());
    InputTrack track = clip_inputs(&decoded.clips[0]);
    ck_assert(input_is_neutral(input_track_at(&track, 1).seats[0]));
    ck_assert_int_eq(input_track_at(&track, 2).seats[0].move, AXIS_MAX);
    input_track_destroy(&track);
}
END_TEST

START_TEST(a_segment_that_is_cut_short_or_too_long_is_refused)
{
    const size_t whole = golden_bytes().size;
    for (size_t size = 0; size <= whole + 1; size++)
        ck_assert(segment_decode(&decoded, (ByteSpan){bytes, size}, &error) == (size == whole));
    ck_assert_int_eq(error.code, ERROR_INVALID);
}
END_TEST

static void assert_refused_after(Segment *segment)
{
    const Bytes encoded = segment_encode(segment);
    ck_assert_uint_gt(encoded.size, 0);
    ck_assert(!segment_decode(&decoded, (ByteSpan){encoded.data, encoded.size}, &error));
    free(encoded.data);
    *segment = example();
}

START_TEST(clips_that_make_no_sense_are_refused)
{
    Segment segment = example();
    segment.clips[0].ticks = 2; /* so its input changes after its end */
    assert_refused_after(&segment);
    segment.clips[0].ticks = CLIP_TICKS_MAX + 1;
    assert_refused_after(&segment);
    segment.clips[1].run = segment.clips[0].run;
    assert_refused_after(&segment);

    const ByteSpan escaped = golden_bytes();
    *(uint8_t *)memchr(bytes, 'A', escaped.size) = 0x1b;
    ck_assert(!segment_decode(&decoded, escaped, &error));
}
END_TEST

static bool read_index(BroadcastIndex *index, const char *json)
{
    return broadcast_index_read(index, (ByteSpan){(const uint8_t *)json, strlen(json)}, &error);
}

START_TEST(a_later_format_asks_for_a_newer_program)
{
    const ByteSpan later = golden_bytes();
    bytes[4] = SEGMENT_FORMAT + 1;
    ck_assert(!segment_decode(&decoded, later, &error) && error.code == ERROR_UNSUPPORTED);
    BroadcastIndex index;
    ck_assert(!read_index(&index, "{\"format\": 2}") && error.code == ERROR_UNSUPPORTED);
    ck_assert(!read_index(&index, "<html>") && error.code == ERROR_INVALID);
}
END_TEST

START_TEST(an_index_lists_its_segments_oldest_first)
{
    char *json = broadcast_index_write(&(BroadcastIndex){"a\"", "0123456789abcdef", 5, 7, 30});
    ck_assert_str_eq(json, "{\"format\":1,\"room\":\"a\\\"\",\"stream\":\"0123456789abcdef\","
                           "\"first\":5,\"next\":7,\"delay_seconds\":30,\"segments\":["
                           "\"/live/0123456789abcdef/5.seg\",\"/live/0123456789abcdef/6.seg\"]}");
    BroadcastIndex index;
    ck_assert(read_index(&index, json));
    ck_assert(index.first == 5 && index.next == 7 && index.delay_seconds == 30);
    *strstr(json, "0123") = '/';
    ck_assert(!read_index(&index, json));
    free(json);

    char path[BROADCAST_PATH_SIZE];
    ck_assert_str_eq(broadcast_index_path(path, "\u00e9 ?"), "/live/%C3%A9%20%3F/index.json");
}
END_TEST

RUN_TESTS("segment", a_segment_is_coded_as_documented,
          a_segment_that_is_cut_short_or_too_long_is_refused, clips_that_make_no_sense_are_refused,
          a_later_format_asks_for_a_newer_program, an_index_lists_its_segments_oldest_first)
