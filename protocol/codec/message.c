#include "protocol/codec/message.h"

#include <string.h>

_Static_assert(NAME_SIZE == 32 + 1 && TITLE_SIZE == 64 + 1, "the wire's text lengths are fixed");

/* A row for each message: its type, its channel, the protocol version since which it exists, the
 * function that writes and reads its fields, and its member of Message. */
#define MESSAGES(ROW)                                                                            \
    ROW(MESSAGE_HELLO, CHANNEL_CONTROL, 1, serialize_hello, hello)                               \
    ROW(MESSAGE_INPUTS, CHANNEL_LIVE, 1, serialize_inputs, inputs)                               \
    ROW(MESSAGE_COURSE_LOADED, CHANNEL_CONTROL, 1, bits_u8, round_number)                        \
    ROW(MESSAGE_READY, CHANNEL_CONTROL, 1, bits_u8, round_number)                                \
    ROW(MESSAGE_UNREADY, CHANNEL_CONTROL, 2, bits_u8, round_number)                              \
    ROW(MESSAGE_REMATCH, CHANNEL_CONTROL, 2, bits_u8, round_number)                              \
    ROW(MESSAGE_GATHERING, CHANNEL_CONTROL, 2, serialize_gathering, gathering)                   \
    ROW(MESSAGE_CUP_TABLE, CHANNEL_CONTROL, 2, serialize_cup_table, cup_table)                   \
    ROW(MESSAGE_CLASS_REQUEST, CHANNEL_CONTROL, 2, bits_bool, wants_class)                       \
    ROW(MESSAGE_CLASS_REPORT, CHANNEL_LIVE, 2, serialize_class_report, class_report)             \
    ROW(MESSAGE_LISTING_REQUEST, CHANNEL_CONTROL, 2, serialize_listing_request, listing_request) \
    ROW(MESSAGE_LISTING, CHANNEL_CONTROL, 2, serialize_listing_page, listing)                    \
    ROW(MESSAGE_FOLLOW, CHANNEL_CONTROL, 1, serialize_follow, follow)                            \
    ROW(MESSAGE_DOWNLOAD_REQUEST, CHANNEL_CONTROL, 1, serialize_download_id, fetch)              \
    ROW(MESSAGE_JOIN, CHANNEL_CONTROL, 1, serialize_join, join)                                  \
    ROW(MESSAGE_SAY, CHANNEL_CONTROL, 1, serialize_say, say)                                     \
    ROW(MESSAGE_LIST, CHANNEL_CONTROL, 1, no_fields, type)                                       \
    ROW(MESSAGE_SWITCH, CHANNEL_CONTROL, 1, serialize_room_switch, room_switch)                  \
    ROW(MESSAGE_PASSWORD_NEEDED, CHANNEL_CONTROL, 2, serialize_room_switch, room_switch)         \
    ROW(MESSAGE_VOTE, CHANNEL_CONTROL, 1, serialize_vote, ballot)                                \
    ROW(MESSAGE_PARENT, CHANNEL_CONTROL, 2, serialize_credential, parent)                        \
    ROW(MESSAGE_FALLBACK, CHANNEL_CONTROL, 1, bits_u16, highest_version)                         \
    ROW(MESSAGE_DISCONNECT, CHANNEL_CONTROL, 1, serialize_disconnect, disconnect)                \
    ROW(MESSAGE_WELCOME, CHANNEL_CONTROL, 1, serialize_welcome, welcome)                         \
    ROW(MESSAGE_ROUND, CHANNEL_CONTROL, 1, serialize_round, round_update)                        \
    ROW(MESSAGE_SNAPSHOT, CHANNEL_LIVE, 1, serialize_snapshot, snapshot)                         \
    ROW(MESSAGE_STATE, CHANNEL_LIVE, 1, serialize_full_state, exact)                             \
    ROW(MESSAGE_SEAT_INPUTS, CHANNEL_LIVE, 2, serialize_seat_inputs, seat_inputs)                \
    ROW(MESSAGE_TEAM_INPUTS, CHANNEL_LIVE, 2, serialize_team_inputs, team_inputs)                \
    ROW(MESSAGE_STATE_PART, CHANNEL_LIVE, 2, serialize_state_part, state_part)                   \
    ROW(MESSAGE_STANDINGS, CHANNEL_LIVE, 1, serialize_standings, standings)                      \
    ROW(MESSAGE_PLAYER_INFO, CHANNEL_CONTROL, 1, serialize_player_infos, player_infos)           \
    ROW(MESSAGE_RESULT, CHANNEL_CONTROL, 1, serialize_result, result)                            \
    ROW(MESSAGE_RESULTS, CHANNEL_CONTROL, 2, serialize_result_batch, results)                    \
    ROW(MESSAGE_DOWNLOAD_CHUNK, CHANNEL_BULK, 1, serialize_download_chunk, chunk)                \
    ROW(MESSAGE_BOARD, CHANNEL_CONTROL, 1, serialize_board, board)                               \
    ROW(MESSAGE_SAVE_RESULT, CHANNEL_CONTROL, 1, serialize_save_result, saved)                   \
    ROW(MESSAGE_CHALLENGE, CHANNEL_CONTROL, 1, serialize_challenge, challenge)                   \
    ROW(MESSAGE_CHAT, CHANNEL_CONTROL, 1, serialize_chat, chat)                                  \
    ROW(MESSAGE_EMOTE, CHANNEL_CONTROL, 2, serialize_emote, emote)                               \
    ROW(MESSAGE_DRESS, CHANNEL_CONTROL, 2, serialize_outfit, outfit)                             \
    ROW(MESSAGE_PLAYER_EMOTE, CHANNEL_CONTROL, 2, serialize_emote, emote)                        \
    ROW(MESSAGE_ROOMS, CHANNEL_CONTROL, 1, serialize_room_list, rooms)                           \
    ROW(MESSAGE_ROOM_CHANGED, CHANNEL_CONTROL, 1, serialize_room_changed, moved)                 \
    ROW(MESSAGE_VOTE_OPTIONS, CHANNEL_CONTROL, 1, serialize_vote_options, page)                  \
    ROW(MESSAGE_VOTE_STATUS, CHANNEL_CONTROL, 1, serialize_vote_status, vote_status)             \
    ROW(MESSAGE_TEAM_REQUEST, CHANNEL_CONTROL, 2, serialize_team_request, team_request)          \
    ROW(MESSAGE_SIGNAL, CHANNEL_CONTROL, 2, serialize_team_signal, signal)                       \
    ROW(MESSAGE_TEAM_STATUS, CHANNEL_CONTROL, 2, serialize_team_status, team_status)             \
    ROW(MESSAGE_TEAM_LIST, CHANNEL_CONTROL, 2, serialize_team_list, team_list)                   \
    ROW(MESSAGE_TEAM_REFUSAL, CHANNEL_CONTROL, 2, serialize_say, say)                            \
    ROW(MESSAGE_TEAM_SIGNAL, CHANNEL_CONTROL, 2, serialize_team_signal, signal)                  \
    ROW(MESSAGE_PASSWORD_PROOF, CHANNEL_CONTROL, 2, serialize_password_proof, password_proof)

static const struct {
    Channel channel;
    uint16_t since; /* 0 where there is no such message */
} kinds[MESSAGE_TYPE_END] = {
#define KIND(type, channel, since, serialize, member) [type] = {channel, since},
    MESSAGES(KIND)
#undef KIND
};

static void no_fields(BitStream *bits, const MessageType *type)
{
    (void)bits;
    (void)type;
}

/* Returns the size of the whole message, or 0. */
static size_t serialize_fields(BitStream *bits, Message *message)
{
    switch (message->type) {
#define CASE(type, channel, since, serialize, member) \
    case type:                                        \
        serialize(bits, &message->member);            \
        return bits_finish(bits);
        MESSAGES(CASE) /* NOLINT(bugprone-branch-clone): some messages have the same fields */
#undef CASE
    default:
        return 0;
    }
}

Channel message_channel(MessageType type)
{
    return kinds[type].channel;
}

bool message_exists(MessageType type, Protocol protocol)
{
    const uint16_t since = type < MESSAGE_TYPE_END ? kinds[type].since : 0;
    return since == 1 || (since > 1 && since <= protocol.version);
}

size_t message_encode(Message *message, Protocol protocol, uint8_t out[MESSAGE_MAX])
{
    BitStream bits = bits_writer(out, MESSAGE_MAX);
    bits.protocol = protocol;
    bits_word(&bits, message->type, 8);
    return message_exists(message->type, protocol) ? serialize_fields(&bits, message) : 0;
}

bool message_decode(Message *message, Protocol protocol, ByteSpan bytes)
{
    memset(message, 0, sizeof *message);
    BitStream bits = bits_reader(bytes.bytes, bytes.size);
    bits.protocol = protocol;
    const MessageType type = (MessageType)bits_word(&bits, 0, 8);
    if (!message_exists(type, protocol))
        return protocol.version >= 2 && !bits.failed;
    message->type = type;
    return serialize_fields(&bits, message) > 0;
}
