/* WebSocket without sockets: frames, the opening handshake and URLs. */
#include "protocol/transport/native/websocket_answer.h"
#include "protocol/transport/native/websocket_framer.h"
#include "protocol/transport/native/websocket_handshake.h"
#include "protocol/transport/websocket_url.h"
#include "shared/base/memory.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"

#define BYTES(text) ((ByteSpan){(const uint8_t *)(text), sizeof(text) - 1})
#define NO_MASK "\0\0\0\0"

static void assert_bytes(ByteSpan got, ByteSpan wanted)
{
    ck_assert_uint_eq(got.size, wanted.size);
    ck_assert_mem_eq(got.bytes, wanted.bytes, wanted.size);
}

static unsigned close_code_sent(const WebSocketFramer *framer)
{
    const ByteSpan output = websocket_framer_output(framer);
    ck_assert(output.size >= 4 && output.bytes[0] == 0x88);
    return (unsigned)output.bytes[2] << 8 | output.bytes[3];
}

START_TEST(a_packet_is_one_binary_frame_after_its_channel)
{
    WebSocketFramer *server = websocket_framer_create(WEBSOCKET_SERVER);
    websocket_framer_send(server, CHANNEL_BULK, BYTES("xyz"));
    assert_bytes(websocket_framer_output(server), BYTES("\x82\x04\x02xyz"));
    websocket_framer_destroy(server);
}
END_TEST

START_TEST(a_masked_message_in_fragments_survives_any_split_and_a_ping_between)
{
    const ByteSpan stream = BYTES("\x02\x82\x01\x02\x03\x04\x00z" /* 1 and x, masked */
                                  "\x89\x81" NO_MASK "p"
                                  "\x80\x81" NO_MASK "y");
    for (size_t split = 0; split < stream.size; split++) {
        WebSocketFramer *server = websocket_framer_create(WEBSOCKET_SERVER);
        ByteSpan message;
        websocket_framer_feed(server, (ByteSpan){stream.bytes, split}, 0);
        ck_assert(!websocket_framer_next(server, &message));
        websocket_framer_feed(server, (ByteSpan){stream.bytes + split, stream.size - split}, 0);
        ck_assert(websocket_framer_next(server, &message));
        assert_bytes(message, BYTES("\x01xy"));
        assert_bytes(websocket_framer_output(server), BYTES("\x8a\x01p"));
        websocket_framer_destroy(server);
    }
}
END_TEST

START_TEST(a_frame_that_breaks_a_rule_closes_with_its_code_and_nothing_follows_it)
{
    const struct {
        ByteSpan frame;
        unsigned code;
        RejectReason fault;
    } cases[] = {
        {BYTES("\x81\x81" NO_MASK "\x01"), 1003, REJECT_MALFORMED},  /* text */
        {BYTES("\x82\x01\x01"), 1002, REJECT_MALFORMED},             /* not masked */
        {BYTES("\xc2\x81" NO_MASK "\x01"), 1002, REJECT_MALFORMED},  /* compressed */
        {BYTES("\x83\x81" NO_MASK "\x01"), 1002, REJECT_MALFORMED},  /* no such opcode */
        {BYTES("\x80\x81" NO_MASK "\x01"), 1002, REJECT_MALFORMED},  /* continues nothing */
        {BYTES("\x82\x80" NO_MASK), 1008, REJECT_MALFORMED},         /* empty */
        {BYTES("\x82\x81" NO_MASK "\x03"), 1008, REJECT_MALFORMED},  /* no such channel */
        {BYTES("\x82\xfe\x04\xb1" NO_MASK), 1009, REJECT_OVERSIZED}, /* 1201 bytes */
        {BYTES("\x82\xff\x7f\0\0\0\0\0\0\0" NO_MASK), 1009, REJECT_OVERSIZED},
        {BYTES("\x02\x81" NO_MASK "\x01\x80\xfe\x04\xb0" NO_MASK), 1009, REJECT_OVERSIZED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ByteSpan good = BYTES("\x82\x82" NO_MASK "\x01x");
        uint8_t stream[64];
        memcpy(stream, cases[i].frame.bytes, cases[i].frame.size);
        memcpy(stream + cases[i].frame.size, good.bytes, good.size);
        WebSocketFramer *server = websocket_framer_create(WEBSOCKET_SERVER);
        websocket_framer_feed(server, (ByteSpan){stream, cases[i].frame.size + good.size}, 0);
        const WebSocketEnd *end = websocket_framer_end(server);
        ck_assert_msg(end->ended && !end->deliberate && end->fault == cases[i].fault, "%zu", i);
        ck_assert_uint_eq(close_code_sent(server), cases[i].code);
        ck_assert(!websocket_framer_next(server, &(ByteSpan){0}));
        websocket_framer_destroy(server);
    }
}
END_TEST

START_TEST(a_flood_of_pings_ends_the_connection_and_few_are_answered)
{
    WebSocketFramer *server = websocket_framer_create(WEBSOCKET_SERVER);
    for (int i = 0; i < 10000; i++)
        websocket_framer_feed(server, BYTES("\x89\x80" NO_MASK), 1);
    ck_assert_int_eq(websocket_framer_end(server)->fault, REJECT_RATE);
    ck_assert_uint_lt(websocket_framer_output(server).size, 2000);
    websocket_framer_destroy(server);
}
END_TEST

START_TEST(only_a_close_with_code_1000_is_deliberate)
{
    const ByteSpan closes[] = {BYTES("\x88\x82" NO_MASK "\x03\xe8"),
                               BYTES("\x88\x82" NO_MASK "\x03\xe9"), BYTES("\x88\x80" NO_MASK)};
    for (size_t i = 0; i < COUNT_OF(closes); i++) {
        WebSocketFramer *server = websocket_framer_create(WEBSOCKET_SERVER);
        websocket_framer_feed(server, closes[i], 0);
        const WebSocketEnd *end = websocket_framer_end(server);
        ck_assert(end->ended && end->fault == REJECT_NONE && end->deliberate == (i == 0));
        websocket_framer_destroy(server);
    }
}
END_TEST

START_TEST(the_accept_key_is_that_of_rfc_6455)
{
    char accept[WEBSOCKET_ACCEPT_SIZE];
    ck_assert(websocket_key_accept("dGhlIHNhbXBsZSBub25jZQ==", accept));
    ck_assert_str_eq(accept, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    ck_assert(!websocket_key_accept("c2hvcnQ=", accept));
    ck_assert(!websocket_key_accept("", accept));
}
END_TEST

START_TEST(an_answer_upgrades_only_with_the_right_key_and_otherwise_says_why)
{
    const struct {
        const char *text;
        AnswerKind kind;
        const char *words;
    } cases[] = {
        {"HTTP/1.1 101 OK\r\nsec-websocket-accept:  KEY\r\n\r\n", ANSWER_UPGRADED, ""},
        {"HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: KEY\r\n", ANSWER_INCOMPLETE, ""},
        {"HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: other\r\n\r\n", ANSWER_REFUSED, "101"},
        {"HTTP/1.1 404 Not Found\r\n\r\n<html>", ANSWER_REFUSED, "404 Not Found"},
        {"HTTP/1.1 502 Bad Gateway\r\n\r\n", ANSWER_UNAVAILABLE, "502"},
        {"HTTP/1.1 403 No\r\nX-Hawser-Refusal: 1\r\n\r\nit is", ANSWER_INCOMPLETE, ""},
        {"HTTP/1.1 403 No\r\nX-Hawser-Refusal: 1\r\n\r\nit is shut\n", ANSWER_REFUSED,
         "it is shut"},
        {"SSH-2.0\r\n", ANSWER_REFUSED, "not as a web server"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        size_t head_size = 0;
        ck_assert_int_eq(websocket_answer_read(cases[i].text, false, "KEY", &head_size, &error),
                         cases[i].kind);
        ASSERT_MENTIONS(error.text, cases[i].words);
    }
}
END_TEST

START_TEST(a_url_gives_its_host_port_and_path)
{
    const struct {
        const char *text;
        WebSocketUrl url;
    } cases[] = {
        {"WS://Pier.Example:8080/Games/ws", {false, "pier.example", 8080, "/Games/ws"}},
        {"ws://[::1]:81/ws", {false, "::1", 81, "/ws"}},
        {"ws://pier.example", {false, "pier.example", 80, "/ws"}},
        {"wss://pier.example/", {true, "pier.example", 443, "/ws"}},
    };
    WebSocketUrl url;
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_msg(websocket_url_parse(cases[i].text, &url, &error), "%s", error.text);
        ck_assert(url.secure == cases[i].url.secure && url.port == cases[i].url.port);
        ck_assert_str_eq(url.host, cases[i].url.host);
        ck_assert_str_eq(url.path, cases[i].url.path);
    }
    const char *const bad[] = {"ws://",           "ws:///ws",        "http://pier/ws",
                               "ws://pier:65536", "ws://[::1/ws",    "ws://me@pier/ws",
                               "ws://pier/a b",   "ws://pier/\r\nX:"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!websocket_url_parse(bad[i], &url, &error), "%s", bad[i]);
}
END_TEST

RUN_TESTS("websocket framer", a_packet_is_one_binary_frame_after_its_channel,
          a_masked_message_in_fragments_survives_any_split_and_a_ping_between,
          a_frame_that_breaks_a_rule_closes_with_its_code_and_nothing_follows_it,
          a_flood_of_pings_ends_the_connection_and_few_are_answered,
          only_a_close_with_code_1000_is_deliberate, the_accept_key_is_that_of_rfc_6455,
          an_answer_upgrades_only_with_the_right_key_and_otherwise_says_why,
          a_url_gives_its_host_port_and_path)
