#include "protocol/codec/message.h"

#include "protocol/codec/serialize.h"

#include <string.h>

static const uint8_t count_widths[4] = {3, 8, 16, 32};

void serialize_count(BitStream *bits, uint32_t *count)
{
    *count = bits_sized(bits, *count, count_widths);
}

void serialize_slot(BitStream *bits, uint16_t *slot)
{
    *slot = (uint16_t)bits_word(bits, *slot, SLOT_BITS);
}

static void serialize_run_id(BitStream *bits, RunId *run)
{
    bits_u8(bits, &run->round);
    bits_u32(bits, &run->start);
}

static int8_t serialize_axis(BitStream *bits, int8_t axis, int8_t before)
{
    if (!bits_word(bits, axis != before, 1))
        return before;
    return (int8_t)((int)bits_up_to(bits, (uint32_t)(axis + AXIS_MAX), 2 * AXIS_MAX) - AXIS_MAX);
}

static void serialize_input(BitStream *bits, Input *input, Input before)
{
    input->move = serialize_axis(bits, input->move, before.move);
    input->reel = serialize_axis(bits, input->reel, before.reel);
    if (bits_word(bits, input->buttons != before.buttons, 1))
        input->buttons = (uint8_t)bits_up_to(bits, input->buttons, BUTTONS_ALL);
    else
        input->buttons = before.buttons;
    if (input->buttons & BUTTON_AIM)
        input->aim = (uint16_t)bits_word(bits, input->aim, AIM_BITS);
}

static void serialize_hello(BitStream *bits, Message *message)
{
    Hello *hello = &message->hello;
    bits_u16(bits, &hello->version);
    if (!bits->out && hello->version != PROTOCOL_VERSION) {
        bits->used = bits->size;
        return;
    }
    bits_bytes(bits, hello->ephemeral, sizeof hello->ephemeral);
}

static void serialize_credential(BitStream *bits, Credential *credential)
{
    bits_bytes(bits, credential->key.bytes, sizeof credential->key.bytes);
    bits_bytes(bits, credential->signature, sizeof credential->signature);
}

static void serialize_challenge(BitStream *bits, Message *message)
{
    bits_bytes(bits, message->challenge.ephemeral, sizeof message->challenge.ephemeral);
    serialize_credential(bits, &message->challenge.server);
}

static void serialize_parent(BitStream *bits, Message *message)
{
    serialize_credential(bits, &message->parent);
}

static void serialize_join(BitStream *bits, Message *message)
{
    Join *join = &message->join;
    serialize_credential(bits, &join->player);
    bits_bool(bits, &join->bot);
    bits_bool(bits, &join->spectator);
    bits_text(bits, join->name, sizeof join->name);
    bits_text(bits, join->room, sizeof join->room);
    if (bits_bool(bits, &join->has_password))
        bits_bytes(bits, join->password_proof, sizeof join->password_proof);
    if (bits_bool(bits, &join->has_token))
        bits_bytes(bits, join->token.bytes, sizeof join->token.bytes);
}

static void serialize_inputs(BitStream *bits, Message *message)
{
    static const uint8_t length_widths[4] = {0, 2, 4, 8};
    InputPacket *inputs = &message->inputs;
    bits_u16(bits, &inputs->stamp);
    if (bits_bool(bits, &inputs->has_seen))
        bits_u16(bits, &inputs->seen);
    if (!bits_bool(bits, &inputs->has_run))
        return;
    bits_bool(bits, &inputs->wants_state);
    serialize_run_id(bits, &inputs->run);
    serialize_count(bits, &inputs->first);
    inputs->span_count = (uint8_t)bits_up_to(bits, inputs->span_count, SPANS_MAX);
    for (int i = 0; i < inputs->span_count; i++) {
        InputSpan *span = &inputs->spans[i];
        serialize_input(bits, &span->input, i > 0 ? span[-1].input : (Input){0});
        span->ticks = (uint16_t)(bits_sized(bits, span->ticks - 1U, length_widths) + 1);
    }
}

static void serialize_round_number(BitStream *bits, Message *message)
{
    bits_u8(bits, &message->round_number);
}

static void serialize_follow(BitStream *bits, Message *message)
{
    Follow *follow = &message->follow;
    follow->kind = (FollowKind)bits_up_to(bits, follow->kind, FOLLOW_COUNT - 1);
    if (follow->kind == FOLLOW_NAME)
        bits_text(bits, follow->name, sizeof follow->name);
    else if (follow->kind == FOLLOW_SLOT)
        serialize_slot(bits, &follow->slot);
}

static void serialize_farewell(BitStream *bits, Message *message)
{
    bits_u8(bits, &message->disconnect.cause);
    bits_text(bits, message->disconnect.reason, sizeof message->disconnect.reason);
}

static void serialize_welcome(BitStream *bits, Message *message)
{
    serialize_slot(bits, &message->welcome.slot);
    bits_bytes(bits, message->welcome.token.bytes, sizeof message->welcome.token.bytes);
}

static void serialize_snapshot(BitStream *bits, Message *message)
{
    Snapshot *snapshot = &message->snapshot;
    bits_u32(bits, &snapshot->tick);
    bits_u8(bits, &snapshot->round);
    if (bits_bool(bits, &snapshot->has_echo)) {
        bits_u16(bits, &snapshot->echo);
        snapshot->echo_age = (uint8_t)bits_up_to(bits, snapshot->echo_age, ECHO_AGE_MAX);
    }
    if (bits_bool(bits, &snapshot->has_own)) {
        InputAck *own = &snapshot->own;
        bits_u32(bits, &own->start);
        serialize_count(bits, &own->confirmed);
        own->received =
            own->confirmed + bits_sized(bits, own->received - own->confirmed, count_widths);
        bits_u32(bits, &own->hash);
    }
    if (bits_bool(bits, &snapshot->has_followed)) {
        serialize_slot(bits, &snapshot->followed.slot);
        bits_u32(bits, &snapshot->followed.start);
        serialize_input(bits, &snapshot->followed.input, (Input){0});
        bits_span(bits, &snapshot->followed.state);
    }
    snapshot->baseline_age = (uint8_t)bits_up_to(bits, snapshot->baseline_age, BASELINE_AGE_MAX);
    bits_span(bits, &snapshot->entities);
}

static void serialize_state(BitStream *bits, Message *message)
{
    serialize_run_id(bits, &message->exact.run);
    bits_span(bits, &message->exact.state);
}

static void serialize_parcel_id(BitStream *bits, DownloadId *id)
{
    const uint32_t kind = bits_word(bits, id->kind, 8);
    bits->failed |= kind >= DOWNLOAD_KIND_COUNT;
    id->kind = (DownloadKind)kind;
    bits_bytes(bits, id->course.bytes, sizeof id->course.bytes);
}

static void serialize_fetch(BitStream *bits, Message *message)
{
    serialize_parcel_id(bits, &message->fetch);
}

static void serialize_chunk(BitStream *bits, Message *message)
{
    DownloadChunk *chunk = &message->chunk;
    serialize_parcel_id(bits, &chunk->id);
    chunk->total = bits_up_to(bits, chunk->total, DOWNLOAD_BYTES_MAX);
    chunk->offset = bits_up_to(bits, chunk->offset, DOWNLOAD_BYTES_MAX);
    bits_span(bits, &chunk->piece);
}

static const struct {
    void (*code)(BitStream *bits, Message *message);
    Channel channel;
} kinds[MESSAGE_TYPE_END] = {
    [MESSAGE_HELLO] = {serialize_hello, CHANNEL_CONTROL},
    [MESSAGE_INPUTS] = {serialize_inputs, CHANNEL_LIVE},
    [MESSAGE_COURSE_LOADED] = {serialize_round_number, CHANNEL_CONTROL},
    [MESSAGE_READY] = {serialize_round_number, CHANNEL_CONTROL},
    [MESSAGE_FOLLOW] = {serialize_follow, CHANNEL_CONTROL},
    [MESSAGE_DOWNLOAD_REQUEST] = {serialize_fetch, CHANNEL_CONTROL},
    [MESSAGE_JOIN] = {serialize_join, CHANNEL_CONTROL},
    [MESSAGE_PARENT] = {serialize_parent, CHANNEL_CONTROL},
    [MESSAGE_CHALLENGE] = {serialize_challenge, CHANNEL_CONTROL},
    [MESSAGE_DISCONNECT] = {serialize_farewell, CHANNEL_CONTROL},
    [MESSAGE_WELCOME] = {serialize_welcome, CHANNEL_CONTROL},
    [MESSAGE_ROUND] = {serialize_round, CHANNEL_CONTROL},
    [MESSAGE_SNAPSHOT] = {serialize_snapshot, CHANNEL_LIVE},
    [MESSAGE_STATE] = {serialize_state, CHANNEL_LIVE},
    [MESSAGE_STANDINGS] = {serialize_standings, CHANNEL_LIVE},
    [MESSAGE_PLAYER_INFO] = {serialize_player_infos, CHANNEL_CONTROL},
    [MESSAGE_RESULT] = {serialize_result, CHANNEL_CONTROL},
    [MESSAGE_DOWNLOAD_CHUNK] = {serialize_chunk, CHANNEL_BULK},
    [MESSAGE_BOARD] = {serialize_board, CHANNEL_CONTROL},
    [MESSAGE_SAVE_RESULT] = {serialize_saved, CHANNEL_CONTROL},
    [MESSAGE_SAY] = {serialize_say, CHANNEL_CONTROL},
    [MESSAGE_LIST] = {serialize_list, CHANNEL_CONTROL},
    [MESSAGE_SWITCH] = {serialize_switch, CHANNEL_CONTROL},
    [MESSAGE_VOTE] = {serialize_vote, CHANNEL_CONTROL},
    [MESSAGE_CHAT] = {serialize_chat, CHANNEL_CONTROL},
    [MESSAGE_ROOMS] = {serialize_rooms, CHANNEL_CONTROL},
    [MESSAGE_ROOM_CHANGED] = {serialize_moved, CHANNEL_CONTROL},
    [MESSAGE_VOTE_OPTIONS] = {serialize_choices, CHANNEL_CONTROL},
    [MESSAGE_VOTE_STATUS] = {serialize_tally, CHANNEL_CONTROL},
};

Channel message_channel(MessageType type)
{
    return kinds[type].channel;
}

static size_t serialize_message(BitStream *bits, Message *message)
{
    const uint32_t type = bits_word(bits, message->type, 8);
    if (type >= MESSAGE_TYPE_END || !kinds[type].code)
        return 0;
    message->type = (MessageType)type;
    kinds[type].code(bits, message);
    return bits_finish(bits);
}

size_t message_encode(Message *message, uint8_t out[MESSAGE_MAX])
{
    BitStream bits = bits_writer(out, MESSAGE_MAX);
    return serialize_message(&bits, message);
}

bool message_decode(Message *message, ByteSpan bytes)
{
    memset(message, 0, sizeof *message);
    BitStream bits = bits_reader(bytes.bytes, bytes.size);
    return serialize_message(&bits, message) > 0;
}
