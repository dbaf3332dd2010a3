/* The expected bytes were worked out from docs/protocol.md, without this encoder. */
#include "protocol/peer_channel.h"
#include "shared/base/memory.h"
#include "shared/sim/random.h"
#include "tests/support/suite.h"

#include <sodium.h>
#include <string.h>

#define TABLE                                                                                 \
    {                                                                                         \
        5000, 2, 1, {{3, 1, true, 31250, 4, 18, {0}}}, {7, 2, false, 0, 1, 8, {0}}, 3, 18, 1, \
        {                                                                                     \
            5                                                                                 \
        }                                                                                     \
    }
#define SWING                                      \
    {                                              \
        127, -64, BUTTON_GRAPPLE | BUTTON_AIM, 171 \
    }

#define CREDENTIAL        \
    {                     \
        {{2, [31] = 33}}, \
        {                 \
            3, [63] = 64  \
        }                 \
    }

static const Protocol v1 = {.version = 1};
static const Protocol v2 = {.version = 2};
static const uint8_t payload[] = {0xaa, 0xbb, 0xcc};

static const struct {
    Channel channel;
    const char *hex;
    Message message;
} examples[] = {
    {0,
     "0101000100000000000000000000000000000000000000000000000000000000000020",
     {MESSAGE_HELLO, .hello = {1, {1, [31] = 32}, 0}}},
    {0,
     "4b01000000000000000000000000000000000000000000000000000000000000200200000000000000000000"
     "0000000000000000000000000000000000000000210300000000000000000000000000000000000000000000"
     "0000000000000000000000000000000000000000000000000000000000000000000000000000000040",
     {MESSAGE_CHALLENGE, .challenge = {{1, [31] = 32}, .server = CREDENTIAL}}},
    {0,
     "070200000000000000000000000000000000000000000000000000000000000021030000000000000000000000000"
     "000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
     "00000040115a6fc3ab845cd858d902000000000000000000000000000000000000000000000000000000000000830"
     "700000000000008",
     {MESSAGE_JOIN, .join = {CREDENTIAL,
                             true,
                             false,
                             "Zoë",
                             "race",
                             true,
                             {{5, [31] = 6}},
                             true,
                             {{7, [7] = 8}},
                             {0},
                             0}}},
    {1, "02010200", {MESSAGE_INPUTS, .inputs = {.stamp = 513}}},
    {1,
     "020102411f16e0790000486bd01ffc195ca5b1caff",
     {MESSAGE_INPUTS, .inputs = {513,
                                 true,
                                 4000,
                                 true,
                                 true,
                                 {2, 3900},
                                 90,
                                 3,
                                 {{{.move = 127}, 1}, {SWING, 4}, {SWING, 256}}}}},
    {0, "0309", {MESSAGE_COURSE_LOADED, .round_number = 9}},
    {0, "04ff", {MESSAGE_READY, .round_number = 255}},
    {0, "050c416461", {MESSAGE_FOLLOW, .follow = {FOLLOW_NAME, .name = "Ada"}}},
    {0, "051700", {MESSAGE_FOLLOW, .follow = {FOLLOW_SLOT, .slot = 5}}},
    {0, "0502", {MESSAGE_FOLLOW, .follow = {.kind = FOLLOW_PREVIOUS}}},
    {0, "40020466756c6c", {MESSAGE_DISCONNECT, .disconnect = {DISCONNECT_FULL, "full"}}},
    {0, "412c710000000000008000", {MESSAGE_WELCOME, .welcome = {300, {{7, [7] = 8}}}}},
    {0,
     "420201020000000000000000000000000010845cd858d971962647562637279e0700009e07008001048123",
     {MESSAGE_ROUND, .round_update = {.round = {"race",
                                                2,
                                                {{1, 2, [15] = 16}},
                                                "girders",
                                                PHASE_COUNTDOWN,
                                                3900,
                                                3900,
                                                true,
                                                1,
                                                4,
                                                "G",
                                                false}}}},
    {0,
     "420201020000000000000000000000000010845cd858d97196264756263747780a00009e07000001048123c409000"
     "00188010880127a000004121c8000084060002408800200",
     {MESSAGE_ROUND, .round_update = {{"race",
                                       2,
                                       {{1, 2, [15] = 16}},
                                       "girders",
                                       PHASE_PODIUM,
                                       5360,
                                       3900,
                                       false,
                                       1,
                                       4,
                                       "G",
                                       false},
                                      TABLE}}},
    {1,
     "43a20f000002000200aa",
     {MESSAGE_SNAPSHOT, .snapshot = {.tick = 4002, .round = 2, .entities = {payload, 1}}}},
    {1,
     "43a20f0000020304823c0f0000b204d077df56ef03d0f30000d0ffcfe02a0300aabbcc860000aabb",
     {MESSAGE_SNAPSHOT, .snapshot = {4002,
                                     2,
                                     true,
                                     true,
                                     true,
                                     513,
                                     1,
                                     {3900, 305, 300, 0xdeadbeef},
                                     {3, 3901, {{SWING}}, {payload, 3}, {0}},
                                     6,
                                     {payload, 2}}}},
    {1, "44023c0f00000300aabbcc", {MESSAGE_STATE, .exact = {{2, 3900}, {payload, 3}}}},
    {1,
     "4588130000021003100025f4000008243800011080c0004810000500",
     {MESSAGE_STANDINGS, .standings = TABLE}},
    {0,
     "4662000c416461fe3f1002",
     {MESSAGE_PLAYER_INFO, .player_infos = {2, {{3, false, "Ada", {0}}, {4094, true, "B", {0}}}}}},
    {0,
     "473c0f000053070000127a0000efcdab896745230107c010441606",
     {MESSAGE_RESULT,
      .result = {{3, false, "Ada", {0}}, 3900, 1875, 31250, 0x0123456789abcdef, true, {0}}}},
    {0,
     "060001020000000000000000000000000010",
     {MESSAGE_DOWNLOAD_REQUEST, .fetch = {DOWNLOAD_COURSE, {{1, 2, [15] = 16}}}}},
    {2,
     "4800010200000000000000000000000000100304000004000300aabbcc",
     {MESSAGE_DOWNLOAD_CHUNK,
      .chunk = {{DOWNLOAD_COURSE, {{1, 2, [15] = 16}}}, 1027, 1024, {payload, 3}}}},
    {0,
     "4901020000000000000000000000000010b2040851426f08220b234ae805420062182e220040a438",
     {MESSAGE_BOARD, .board = {{{1, 2, [15] = 16}},
                               {300, 2, {{"Ada", 31250, 1}, {"B", 31250, 1}}},
                               {0},
                               12,
                               70000,
                               29000}}},
    {0,
     "4a010200000000000000000000000000103c0f00004ae84598ba1800",
     {MESSAGE_SAVE_RESULT, .saved = {{{1, 2, [15] = 16}}, 3900, 31250, SAVE_NO_BETTER, 30000, 12}}},
    {0, "080368c3a9", {MESSAGE_SAY, .say = "hé"}},
    {0, "09", {.type = MESSAGE_LIST}},
    {0, "0a845cd85859", {MESSAGE_SWITCH, .room_switch = {"race", true}}},
    {0, "0d0200", {MESSAGE_FALLBACK, .highest_version = 2}},
    {0, "0b0205", {MESSAGE_VOTE, .ballot = {2, 5}}},
    {0, "4c0d416461026869", {MESSAGE_CHAT, .chat = {SENDER_SPECTATOR, "Ada", "hi"}}},
    {0, "4c0aa0a501", {MESSAGE_CHAT, .chat = {SENDER_SERVER, "", "hi"}}},
    {0,
     "4d81207b1b5b23e0d2cae462090100",
     {MESSAGE_ROOMS, .rooms = {1, {{"dock", "pier", GAME_CRANE, false, 300, 2, 1}}}}},
    {0, "4ea20f000001", {MESSAGE_ROOM_CHANGED, .moved = {4002, true}}},
    {0, "4f0841c0a595c911a0d2cae400", {MESSAGE_VOTE_OPTIONS, .page = {8, 1, {{"pier", "Pier"}}}}},
    {0,
     "50020e00c07fc001409c00001000",
     {MESSAGE_VOTE_STATUS, .vote_status = {2, {0, 3}, 0, NO_CHOICE, 1, true, 3, 5000, 2}}},
};

#define ZEROS_30 "000000000000000000000000000000000000000000000000000000000000"
#define CREDENTIAL_HEX "02" ZEROS_30 "2103" ZEROS_30 ZEROS_30 "000040"

/* The messages that protocol 2 adds or changes. */
static const struct {
    const char *hex;
    Message message;
} examples_2[] = {
    {"4661000441034200",
     {MESSAGE_PLAYER_INFO,
      .player_infos = {1, {{3, false, "A", {DYE_LIME, HAT_CROWN, WAKE_STARS}}}}}},
    {"14034200", {MESSAGE_DRESS, .outfit = {DYE_LIME, HAT_CROWN, WAKE_STARS}}},
    {"5c845cd85859", {MESSAGE_PASSWORD_NEEDED, .room_switch = {"race", true}}},
    {"400c017801610177811c",
     {MESSAGE_DISCONNECT, .disconnect = {DISCONNECT_REDIRECT, "x", {"a", "w", "r"}}}},
    {"5e9200000080000000700000006000000000000000700004410000500000"
     "004000000030000000200000000000000080000442000000",
     {MESSAGE_RESULTS, .results = {2,
                                   {{{3, false, "A", {0}}, 9, 8, 7, 6, true, {0}},
                                    {{4, false, "B", {0}}, 5, 4, 3, 2, false, {0}}}}}},
    {"16024110", {MESSAGE_LISTING_REQUEST, .listing_request = {LISTING_BANS, "A"}}},
    {"5d000600000000247013080264",
     {MESSAGE_LISTING,
      .listing = {LISTING_PEOPLE,
                  STAFF_MODERATOR,
                  1,
                  0,
                  1,
                  {{"7", "A", "", STAFF_REFEREE, .same_room = true, .muted = true}}}}},
    {"1501", {MESSAGE_CLASS_REQUEST, .wants_class = true}},
    {"5ba20f00000246100cc0ff4f424000e10020a10700fa1f38381f0a",
     {MESSAGE_CLASS_REPORT,
      .class_report = {4002,
                       2,
                       70,
                       1,
                       {{3, NO_SLOT, DRIVER_CONTROLLER, false, true, false, 2, 1, 4, 900, 31250,
                         -1.5F, 14, (float)(-2.5 * DEGREE), (float)(4 * DEGREE)}}}}},
    {"13002000", {MESSAGE_EMOTE, .emote = {0, EMOTE_CHEER}}},
    {"5a2c4100", {MESSAGE_PLAYER_EMOTE, .emote = {300, EMOTE_CRY}}},
    {"01020001" ZEROS_30 "2005000080", {MESSAGE_HELLO, .hello = {2, {1, [31] = 32}, 0x80000005}}},
    {"4b01" ZEROS_30 "20" CREDENTIAL_HEX "02000400000001",
     {MESSAGE_CHALLENGE, .challenge = {{1, [31] = 32}, CREDENTIAL, {2, 4}, true}}},
    {"10010212e0790000482bd0ffcfe02a5d55a505",
     {MESSAGE_SEAT_INPUTS,
      .seat_inputs =
          {{513, .has_run = true, .run = {2, 3900}, 90, 1, {{SWING, 4}}}, true, 2, {85, 90}}}},
    {"56a20f0000023c0f00007a00035055e8ff6770954e0b00",
     {MESSAGE_TEAM_INPUTS,
      .team_inputs = {4002, {2, 3900}, {2, 1, {7, 3}}, {{85, 1, {{SWING, 4}}}, {.first = 90}}}}},
    {"57023c0f0000b204240300aabbcc",
     {MESSAGE_STATE_PART, .state_part = {{2, 3900}, 300, 1, 1, {payload, 3}}}},
    {"43a20f0000021c809e0700000c00aabbcc7a0003d0ffcfe02a400000aa",
     {MESSAGE_SNAPSHOT,
      .snapshot = {4002, 2, .has_followed = true,
                   .followed = {3, 3901, {{[1] = SWING}}, {payload, 3}, {2, 1, {7, 3}}},
                   .entities = {payload, 1}}}},
    {"43a20f0000026686e8bb6fab372300aa",
     {MESSAGE_SNAPSHOT, .snapshot = {4002, 2, .has_own = true, .own = {3900, 105, 100, 0xdeadbeef},
                                     .baseline_age = 6, .entities = {payload, 1}}}},
    {"0c" CREDENTIAL_HEX, {MESSAGE_PARENT, .parent = CREDENTIAL}},
    {"5105" ZEROS_30 "06", {MESSAGE_PASSWORD_PROOF, .password_proof = {{5, [31] = 6}}}},
    {"0e30c89591f10000", {MESSAGE_TEAM_REQUEST, .team_request = {TEAM_JOIN, "red", ANY_SEAT, 7}}},
    {"0f11e10000405f00", {MESSAGE_SIGNAL, .signal = {SIGNAL_LOOK, 1, 900, {-1.5, 0}}}},
    {"5511e10000405f00", {MESSAGE_TEAM_SIGNAL, .signal = {SIGNAL_LOOK, 1, 900, {-1.5, 0}}}},
    {"521ae4cac8e6001882c8c208070000128805434d000000",
     {MESSAGE_TEAM_STATUS,
      .team_status =
          {2, "red", true, 1, {[1] = {true, {3, false, "Ada", {0}}, 900}}, 1, {{"b", "C", 77}}}}},
    {"530910835c19d910441626292006602004",
     {MESSAGE_TEAM_LIST,
      .team_list = {1, 1, 9, 20, {{"red", "Ada", 2, true}}, {{3, true, "B", {0}}}}}},
    {"54026e6f", {MESSAGE_TEAM_REFUSAL, .say = "no"}},
    {"45881300000100071000041028010600000000",
     {MESSAGE_STANDINGS,
      .standings = {5000, 1, .followed = {7, 1, false, 0, 2, 8, {1, {9}}}, .cup_leader = 3}}},
};

static ByteSpan from_hex(uint8_t out[MESSAGE_MAX], const char *hex)
{
    size_t size = 0;
    ck_assert_int_eq(sodium_hex2bin(out, MESSAGE_MAX, hex, strlen(hex), NULL, &size, NULL), 0);
    return (ByteSpan){out, size};
}

static void assert_encodes_to(Protocol protocol, Message message, const char *expected)
{
    uint8_t bytes[MESSAGE_MAX];
    char hex[2 * MESSAGE_MAX + 1];
    sodium_bin2hex(hex, sizeof hex, bytes, message_encode(&message, protocol, bytes));
    ck_assert_str_eq(hex, expected);
}

START_TEST(messages_are_written_and_read_as_documented)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        assert_encodes_to(v1, examples[i].message, examples[i].hex);
        uint8_t bytes[MESSAGE_MAX];
        Message read;
        ck_assert(message_decode(&read, v1, from_hex(bytes, examples[i].hex)));
        assert_encodes_to(v1, read, examples[i].hex);
    }
}
END_TEST

START_TEST(a_byte_too_few_or_too_many_is_refused)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        uint8_t bytes[MESSAGE_MAX] = {0};
        const size_t whole = from_hex(bytes, examples[i].hex).size;
        Message read;
        for (size_t size = 0; size <= whole + 1; size++)
            ck_assert_int_eq(message_decode(&read, v1, (ByteSpan){bytes, size}), size == whole);
    }
}
END_TEST

static void assert_can_grow(Message message, const char *hex)
{
    assert_encodes_to(v2, message, hex);
    uint8_t bytes[MESSAGE_MAX];
    memset(bytes, 0xff, sizeof bytes);
    const size_t whole = from_hex(bytes, hex).size;
    Message read;
    ck_assert(!message_decode(&read, v2, (ByteSpan){bytes, whole - 1}));
    for (size_t size = whole; size <= whole + 3; size++) {
        ck_assert(message_decode(&read, v2, (ByteSpan){bytes, size}));
        assert_encodes_to(v2, read, hex);
    }
}

/* Protocol 2 adds partners to each standing. */
static bool has_table(const Message *message)
{
    return message->type == MESSAGE_STANDINGS ||
           (message->type == MESSAGE_ROUND && message->round_update.round.phase == PHASE_PODIUM);
}

static bool has_outfit(const Message *message)
{
    return message->type == MESSAGE_JOIN || message->type == MESSAGE_PLAYER_INFO ||
           message->type == MESSAGE_RESULT;
}

START_TEST(protocol_2_has_the_documented_bytes_and_ignores_added_fields)
{
    for (size_t i = 0; i < COUNT_OF(examples_2); i++)
        assert_can_grow(examples_2[i].message, examples_2[i].hex);
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        if (!has_table(&examples[i].message) && !has_outfit(&examples[i].message) &&
            examples[i].message.type != MESSAGE_HELLO &&
            !(examples[i].message.type == MESSAGE_SNAPSHOT &&
              examples[i].message.snapshot.has_followed) &&
            examples[i].message.type != MESSAGE_CHALLENGE)
            assert_can_grow(examples[i].message, examples[i].hex);
    uint8_t bytes[MESSAGE_MAX];
    Message read;
    ck_assert(message_decode(&read, v2, from_hex(bytes, "05fe"))); /* a field in the padding */
    ck_assert(!message_decode(&read, v1, from_hex(bytes, "05fe")));
}
END_TEST

START_TEST(a_type_exists_only_from_its_version_on)
{
    assert_encodes_to(v1, (Message){MESSAGE_PARENT, .parent = CREDENTIAL}, "");
    uint8_t bytes[MESSAGE_MAX];
    Message read;
    ck_assert(!message_decode(&read, v1, from_hex(bytes, "0c" CREDENTIAL_HEX)));
    ck_assert(message_decode(&read, v2, from_hex(bytes, "3f0102")));
    ck_assert_int_eq(read.type, MESSAGE_UNKNOWN);
}
END_TEST

START_TEST(values_out_of_range_are_refused)
{
    const char *const malformed[] = {
        "0000",                     /* no such type */
        "ff00",                     /* nor this */
        "412c11",                   /* a set padding bit */
        "0503",                     /* follow kind 3 */
        "4000011b",                 /* an escape in text */
        "40000100",                 /* a NUL in text */
        "400001ff",                 /* not UTF-8 */
        "46e1ff0541",               /* player info for nobody */
        "02000012e07900000081ff00", /* an axis of 128 */
    };
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        uint8_t bytes[MESSAGE_MAX];
        Message read;
        ck_assert_msg(!message_decode(&read, v1, from_hex(bytes, malformed[i])), "%s",
                      malformed[i]);
    }
    assert_encodes_to(v1, (Message){MESSAGE_WELCOME, .welcome = {NO_SLOT + 1}}, "");
}
END_TEST

START_TEST(a_hello_of_a_later_version_is_read_as_far_as_it_is_known)
{
    uint8_t bytes[MESSAGE_MAX];
    Message read;
    ck_assert(message_decode(
        &read, v1,
        from_hex(bytes, "01e7030100000000000000000000000000000000000000000000000000000000000020"
                        "05000000ffffff")));
    ck_assert_int_eq(read.hello.version, 999);
    ck_assert_uint_eq(read.hello.features, 5);
}
END_TEST

START_TEST(a_message_is_taken_only_on_its_channel_and_within_the_size_limit)
{
    uint8_t bytes[MESSAGE_MAX + 1] = {0};
    PeerChannel peer_channel = {0};
    Message read;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        TransportEvent event = {.bytes = from_hex(bytes, examples[i].hex)};
        for (event.channel = 0; event.channel < CHANNEL_COUNT; event.channel++)
            ck_assert_int_eq(peer_channel_receive(&peer_channel, &event, &read, bytes),
                             event.channel == examples[i].channel ? REJECT_NONE
                                                                  : REJECT_OUT_OF_TURN);
    }
    const TransportEvent oversized = {.bytes = {bytes, sizeof bytes}};
    ck_assert_int_eq(peer_channel_receive(&peer_channel, &oversized, &read, bytes),
                     REJECT_OVERSIZED);
}
END_TEST

static InputSpan random_span(Random *random)
{
    InputSpan span = {0};
    span.input.move = axis_from(random_between(random, -2, 2));
    span.input.reel = axis_from(random_between(random, -2, 2));
    span.input.buttons = (uint8_t)random_below(random, BUTTON_AIM);
    if (random_below(random, 2))
        input_aim_at(&span.input, random_between(random, 0, 360));
    span.ticks = (uint16_t)(1 + random_below(random, SPAN_TICKS_MAX));
    return span;
}

START_TEST(random_inputs_survive_a_round_trip)
{
    Random random = {1};
    for (int count = 0; count <= SPANS_MAX; count++) {
        InputPacket sent = {
            .has_run = true, .first = UINT32_MAX >> count % 32, .span_count = (uint8_t)count};
        for (int i = 0; i < count; i++)
            sent.spans[i] = random_span(&random);
        uint8_t bytes[MESSAGE_MAX];
        const size_t size = message_encode(&(Message){MESSAGE_INPUTS, .inputs = sent}, v1, bytes);
        Message read;
        ck_assert(message_decode(&read, v1, (ByteSpan){bytes, size}));
        ck_assert_uint_eq(read.inputs.first, sent.first);
        ck_assert_int_eq(read.inputs.span_count, count);
        for (int i = 0; i < count; i++) {
            ck_assert(input_equal(read.inputs.spans[i].input, sent.spans[i].input));
            ck_assert_int_eq(read.inputs.spans[i].ticks, sent.spans[i].ticks);
        }
    }
}
END_TEST

/* A server passes on some of what it reads, and must never fail to write it. */
START_TEST(whatever_is_read_from_damaged_bytes_can_be_written)
{
    Random random = {2};
    size_t accepted = 0;
    for (size_t i = 0; i < 100000; i++) {
        uint8_t bytes[MESSAGE_MAX];
        const ByteSpan damaged = from_hex(bytes, examples[i % COUNT_OF(examples)].hex);
        for (uint32_t hits = 1U << random_below(&random, 7); hits > 0; hits--) {
            const uint32_t at = random_below(&random, (uint32_t)damaged.size);
            bytes[at] = (uint8_t)random_next(&random);
        }
        Message read;
        if (!message_decode(&read, v1, damaged))
            continue;
        uint8_t again[MESSAGE_MAX];
        ck_assert_uint_gt(message_encode(&read, v1, again), 0);
        accepted++;
    }
    ck_assert_uint_gt(accepted, 1000);
}
END_TEST

RUN_TESTS("message", messages_are_written_and_read_as_documented,
          a_byte_too_few_or_too_many_is_refused,
          protocol_2_has_the_documented_bytes_and_ignores_added_fields,
          a_type_exists_only_from_its_version_on, values_out_of_range_are_refused,
          a_hello_of_a_later_version_is_read_as_far_as_it_is_known,
          a_message_is_taken_only_on_its_channel_and_within_the_size_limit,
          random_inputs_survive_a_round_trip, whatever_is_read_from_damaged_bytes_can_be_written)
