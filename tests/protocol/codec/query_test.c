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

START_TEST(a_query_and_its_answer_have_the_documented_bytes)
{
    uint8_t bytes[QUERY_LONG];
    query_encode(0x04030201, bytes, QUERY_SHORT);
    assert_bytes(bytes, QUERY_SHORT, "ffff485753523f01020304000000000000");
    uint32_t nonce = 0;
    ck_assert(query_decode(&nonce, (ByteSpan){bytes, QUERY_SHORT}));
    ck_assert_uint_eq(nonce, 0x04030201);
    ck_assert(!query_decode(&nonce, (ByteSpan){bytes, QUERY_SHORT - 1}));

    uint8_t info[SERVER_INFO_MAX];
    const ServerInfo told = {"Pier", "0.1.0", true,
                             3,      256,     {1, {{"race", "girders", GAME_RACE, true, 2, 1}}}};
    QueryReply answer = {0x04030201, 1, 0xddccbbaa, {info, server_info_encode(told, info)}};
    const size_t size = query_reply_encode(&answer, bytes);
    assert_bytes(bytes, size,
                 "ffff4857535221010203040100aabbccdd"
                 "04a8b432b98271897181390000101008b9b0b1b2e32c4d8eac4c6e4e010800");

    ServerInfo heard;
    ck_assert(query_reply_decode(&answer, (ByteSpan){bytes, size}) &&
              server_info_decode(&heard, answer.info));
    ck_assert_uint_eq(answer.cookie, 0xddccbbaa);
    ck_assert_str_eq(heard.rooms.rooms[0].course, "girders");
    /* Or two servers could be set answering each other for ever. */
    ck_assert(!query_decode(&nonce, (ByteSpan){bytes, size}));
}
END_TEST

START_TEST(a_notice_of_the_longest_names_fits)
{
    ServerInfo info = {.rooms = {.count = ROOM_LIST_MAX}};
    memset(info.name, 'n', sizeof info.name - 1);
    memset(info.release, 'v', sizeof info.release - 1);
    for (int i = 0; i < ROOM_LIST_MAX; i++) {
        memset(info.rooms.rooms[i].name, 'r', NAME_SIZE - 1);
        memset(info.rooms.rooms[i].course, 'c', NAME_SIZE - 1);
    }
    uint8_t bytes[SERVER_INFO_MAX];
    ck_assert(server_info_decode(&info, (ByteSpan){bytes, server_info_encode(info, bytes)}));
    ck_assert_int_eq(info.rooms.count, ROOM_LIST_MAX);
}
END_TEST

START_TEST(a_notice_may_grow_but_not_shrink)
{
    uint8_t bytes[SERVER_INFO_MAX];
    memset(bytes, 0xff, sizeof bytes);
    ServerInfo info = {.name = "Pier"};
    const size_t size = server_info_encode(info, bytes);
    ck_assert(!server_info_decode(&info, (ByteSpan){bytes, size - 1}));
    ck_assert(server_info_decode(&info, (ByteSpan){bytes, size + 5}));
    ck_assert_str_eq(info.name, "Pier");
}
END_TEST

RUN_TESTS("query", a_query_and_its_answer_have_the_documented_bytes,
          a_notice_of_the_longest_names_fits, a_notice_may_grow_but_not_shrink)
