/* The expected bytes were worked out from docs/protocol.md, without this encoder. */
#include "protocol/codec/query.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <string.h>

static void assert_bytes(const uint8_t *bytes, size_t size, const char *expected)
{
    char hex[2 * QUERY_LONG + 1];
    ck_assert_str_eq(sodium_bin2hex(hex, sizeof hex, bytes, size), expected);
}

static const ServerInfo pier = {
    "Pier",           "0.1.0", true, 3, 256, {1, {{"race", "girders", GAME_RACE, true, 2, 1, 1}}},
    .min_protocol = 2};

static void assert_exchange(uint16_t version, const char *query_hex, const char *reply_hex)
{
    uint8_t bytes[QUERY_LONG];
    query_encode((Query){0x04030201, version, QUERY_LONG}, bytes);
    assert_bytes(bytes, QUERY_SHORT, query_hex);
    Query query;
    ck_assert(!query_decode(&query, (ByteSpan){bytes, QUERY_SHORT - 1}));
    ck_assert(query_decode(&query, (ByteSpan){bytes, QUERY_LONG}));
    const size_t size = query_reply_encode(query, 0xddccbbaa, &pier, bytes);
    assert_bytes(bytes, size, reply_hex);

    QueryReply reply;
    ServerInfo heard;
    ck_assert(query_reply_decode(&reply, (ByteSpan){bytes, size}) &&
              server_info_decode(&heard, &reply));
    ck_assert_uint_eq(reply.cookie, 0xddccbbaa);
    ck_assert_str_eq(heard.rooms.rooms[0].course, "girders");
    /* Or two servers could be set answering each other for ever. */
    ck_assert(!query_decode(&query, (ByteSpan){bytes, size}));
}

START_TEST(a_query_and_its_reply_have_the_documented_bytes)
{
    assert_exchange(1, "ffff485753523f01020304000000000000",
                    "ffff4857535221010203040100aabbccdd"
                    "04a8b432b98271897181390000101008b9b0b1b2e32c4d8eac4c6e4e010800");
    const char *const reply = "ffff4857535221010203040200aabbccdd"
                              "04a8b432b98271897181390000101008b9b0b1b2e32c4d8eac4c6e4e0108008000";
    assert_exchange(2, "ffff485753523f01020304020000000000", reply);
    assert_exchange(9, "ffff485753523f01020304090000000000", reply);
}
END_TEST

static ServerInfo longest_info(void)
{
    ServerInfo info = {.rooms = {.count = ROOM_LIST_MAX}, .min_protocol = 2};
    memset(info.name, 'n', sizeof info.name - 1);
    memset(info.release, 'v', sizeof info.release - 1);
    for (int i = 0; i < ROOM_LIST_MAX; i++) {
        memset(info.rooms.rooms[i].name, 'r', NAME_SIZE - 1);
        memset(info.rooms.rooms[i].course, 'c', NAME_SIZE - 1);
    }
    return info;
}

static bool hear(ServerInfo *heard, const ServerInfo *info, uint16_t version, size_t query_size)
{
    uint8_t bytes[QUERY_LONG];
    const size_t size = query_reply_encode((Query){1, version, query_size}, 0, info, bytes);
    ck_assert_uint_le(size, query_size);
    QueryReply reply;
    ck_assert(query_reply_decode(&reply, (ByteSpan){bytes, size}));
    return server_info_decode(heard, &reply);
}

START_TEST(info_with_the_longest_names_fits_the_long_query)
{
    const ServerInfo info = longest_info();
    for (uint16_t version = 1; version <= 2; version++) {
        ServerInfo heard;
        ck_assert(hear(&heard, &info, version, QUERY_LONG));
        ck_assert_int_eq(heard.rooms.count, ROOM_LIST_MAX);
    }
}
END_TEST

START_TEST(protocol_2_leaves_out_rooms_that_do_not_fit_and_says_how_many)
{
    const ServerInfo info = longest_info();
    ServerInfo heard;
    for (size_t size = 100; size <= QUERY_LONG; size++) {
        ck_assert(hear(&heard, &info, 2, size));
        ck_assert_int_eq(heard.rooms.count + heard.rooms_omitted, ROOM_LIST_MAX);
        /* The other fields take 659 bits, and each room 550. */
        ck_assert_uint_eq(heard.rooms.count, (8 * (size - QUERY_SHORT) - 659) / 550);
    }
    ck_assert(!hear(&heard, &info, 1, QUERY_LONG / 2));
}
END_TEST

START_TEST(a_room_that_cannot_be_coded_does_not_silence_the_rest)
{
    ServerInfo info = longest_info();
    info.rooms.rooms[3].game = (GameKind)2;
    ServerInfo heard;
    ck_assert(hear(&heard, &info, 1, QUERY_LONG));
    ck_assert_int_eq(heard.rooms.count, ROOM_LIST_MAX - 1);
}
END_TEST

START_TEST(a_room_is_not_listed_in_a_protocol_too_early_for_it)
{
    ServerInfo info = longest_info();
    info.rooms.rooms[3].min_protocol = 2;
    ServerInfo heard;
    ck_assert(hear(&heard, &info, 1, QUERY_LONG));
    ck_assert_int_eq(heard.rooms.count, ROOM_LIST_MAX - 1);
}
END_TEST

START_TEST(info_may_grow_but_not_shrink)
{
    for (uint16_t version = 1; version <= 2; version++) {
        uint8_t bytes[QUERY_LONG];
        const size_t size = query_reply_encode((Query){1, version, QUERY_LONG}, 0, &pier, bytes);
        memset(bytes + size, 0xff, 5);
        QueryReply reply;
        ServerInfo info;
        ck_assert(query_reply_decode(&reply, (ByteSpan){bytes, size - 1}));
        ck_assert(!server_info_decode(&info, &reply));
        ck_assert(query_reply_decode(&reply, (ByteSpan){bytes, size + 5}));
        ck_assert(server_info_decode(&info, &reply));
        ck_assert_str_eq(info.name, "Pier");
    }
}
END_TEST

RUN_TESTS("query", a_query_and_its_reply_have_the_documented_bytes,
          info_with_the_longest_names_fits_the_long_query,
          protocol_2_leaves_out_rooms_that_do_not_fit_and_says_how_many,
          a_room_that_cannot_be_coded_does_not_silence_the_rest,
          a_room_is_not_listed_in_a_protocol_too_early_for_it, info_may_grow_but_not_shrink)
