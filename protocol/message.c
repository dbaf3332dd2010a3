#include "protocol/message.h"

#include "protocol/coding.h"

#include <string.h>

static const uint8_t count_widths[4] = {3, 8, 16, 32};

void code_count(Bits *bits, uint32_t *count)
{
    *count = bits_sized(bits, *count, count_widths);
}

void code_slot(Bits *bits, uint16_t *slot)
{
    *slot = (uint16_t)bits_word(bits, *slot, SLOT_BITS);
}

static void code_run_id(Bits *bits, RunId *run)
{
    bits_u8(bits, &run->round);
    bits_u32(bits, &run->start);
}

static int8_t code_axis(Bits *bits, int8_t axis, int8_t before)
{
    if (!bits_word(bits, axis != before, 1))
        return before;
    return (int8_t)((int)bits_up_to(bits, (uint32_t)(axis + AXIS_MAX), 2 * AXIS_MAX) - AXIS_MAX);
}

static void code_input(Bits *bits, Input *input, Input before)
{
    input->move = code_axis(bits, input->move, before.move);
    input->reel = code_axis(bits, input->reel, before.reel);
    if (bits_word(bits, input->buttons != before.buttons, 1))
        input->buttons = (uint8_t)bits_up_to(bits, input->buttons, BUTTONS_ALL);
    else
        input->buttons = before.buttons;
    if (input->buttons & BUTTON_AIM)
        input->aim = (uint16_t)bits_word(bits, input->aim, AIM_BITS);
}

static void code_hello(Bits *bits, Message *message)
{
    Hello *hello = &message->hello;
    bits_u16(bits, &hello->version);
    if (!bits->out && hello->version != PROTOCOL_VERSION) {
        bits->used = bits->size;
        return;
    }
    bits_bytes(bits, hello->ephemeral, sizeof hello->ephemeral);
}

static void code_credential(Bits *bits, Credential *credential)
{
    bits_bytes(bits, credential->key.bytes, sizeof credential->key.bytes);
    bits_bytes(bits, credential->signature, sizeof credential->signature);
}

static void code_challenge(Bits *bits, Message *message)
{
    bits_bytes(bits, message->challenge.ephemeral, sizeof message->challenge.ephemeral);
    code_credential(bits, &message->challenge.server);
}

static void code_parent(Bits *bits, Message *message)
{
    code_credential(bits, &message->parent);
}

static void code_join(Bits *bits, Message *message)
{
    Join *join = &message->join;
    code_credential(bits, &join->player);
    bits_bool(bits, &join->bot);
    bits_bool(bits, &join->spectator);
    bits_text(bits, join->name, sizeof join->name);
    bits_text(bits, join->room, sizeof join->room);
    if (bits_bool(bits, &join->has_password))
        bits_bytes(bits, join->password_proof, sizeof join->password_proof);
    if (bits_bool(bits, &join->has_token))
        bits_bytes(bits, join->token.bytes, sizeof join->token.bytes);
}

static void code_inputs(Bits *bits, Message *message)
{
    static const uint8_t length_widths[4] = {0, 2, 4, 8};
    Inputs *inputs = &message->inputs;
    bits_u16(bits, &inputs->stamp);
    if (bits_bool(bits, &inputs->has_seen))
        bits_u16(bits, &inputs->seen);
    if (!bits_bool(bits, &inputs->has_run))
        return;
    bits_bool(bits, &inputs->wants_state);
    code_run_id(bits, &inputs->run);
    code_count(bits, &inputs->first);
    inputs->span_count = (uint8_t)bits_up_to(bits, inputs->span_count, SPANS_MAX);
    for (int i = 0; i < inputs->span_count; i++) {
        InputSpan *span = &inputs->spans[i];
        code_input(bits, &span->input, i > 0 ? span[-1].input : (Input){0});
        span->ticks = (uint16_t)(bits_sized(bits, span->ticks - 1U, length_widths) + 1);
    }
}

static void code_round_number(Bits *bits, Message *message)
{
    bits_u8(bits, &message->round_number);
}

static void code_follow(Bits *bits, Message *message)
{
    Follow *follow = &message->follow;
    follow->kind = (FollowKind)bits_up_to(bits, follow->kind, FOLLOW_COUNT - 1);
    if (follow->kind == FOLLOW_NAME)
        bits_text(bits, follow->name, sizeof follow->name);
    else if (follow->kind == FOLLOW_SLOT)
        code_slot(bits, &follow->slot);
}

static void code_farewell(Bits *bits, Message *message)
{
    bits_u8(bits, &message->farewell.cause);
    bits_text(bits, message->farewell.reason, sizeof message->farewell.reason);
}

static void code_welcome(Bits *bits, Message *message)
{
    code_slot(bits, &message->welcome.slot);
    bits_bytes(bits, message->welcome.token.bytes, sizeof message->welcome.token.bytes);
}

static void code_snapshot(Bits *bits, Message *message)
{
    Snapshot *snapshot = &message->snapshot;
    bits_u32(bits, &snapshot->tick);
    bits_u8(bits, &snapshot->round);
    if (bits_bool(bits, &snapshot->has_echo)) {
        bits_u16(bits, &snapshot->echo);
        snapshot->echo_age = (uint8_t)bits_up_to(bits, snapshot->echo_age, ECHO_AGE_MAX);
    }
    if (bits_bool(bits, &snapshot->has_own)) {
        RunReport *own = &snapshot->own;
        bits_u32(bits, &own->start);
        code_count(bits, &own->confirmed);
        own->received =
            own->confirmed + bits_sized(bits, own->received - own->confirmed, count_widths);
        bits_u32(bits, &own->hash);
    }
    if (bits_bool(bits, &snapshot->has_followed)) {
        code_slot(bits, &snapshot->followed.slot);
        bits_u32(bits, &snapshot->followed.start);
        code_input(bits, &snapshot->followed.input, (Input){0});
        bits_blob(bits, &snapshot->followed.state);
    }
    snapshot->baseline_age = (uint8_t)bits_up_to(bits, snapshot->baseline_age, BASELINE_AGE_MAX);
    bits_blob(bits, &snapshot->crowd);
}

static void code_state(Bits *bits, Message *message)
{
    code_run_id(bits, &message->exact.run);
    bits_blob(bits, &message->exact.state);
}

static void code_parcel_id(Bits *bits, ParcelId *id)
{
    const uint32_t kind = bits_word(bits, id->kind, 8);
    bits->failed |= kind >= PARCEL_KIND_COUNT;
    id->kind = (ParcelKind)kind;
    bits_bytes(bits, id->course.bytes, sizeof id->course.bytes);
}

static void code_fetch(Bits *bits, Message *message)
{
    code_parcel_id(bits, &message->fetch);
}

static void code_chunk(Bits *bits, Message *message)
{
    Chunk *chunk = &message->chunk;
    code_parcel_id(bits, &chunk->id);
    chunk->total = bits_up_to(bits, chunk->total, PARCEL_BYTES_MAX);
    chunk->offset = bits_up_to(bits, chunk->offset, PARCEL_BYTES_MAX);
    bits_blob(bits, &chunk->piece);
}

static const struct {
    void (*code)(Bits *bits, Message *message);
    Channel channel;
} kinds[MESSAGE_TYPE_END] = {
    [MESSAGE_HELLO] = {code_hello, CHANNEL_CONTROL},
    [MESSAGE_INPUTS] = {code_inputs, CHANNEL_LIVE},
    [MESSAGE_HOLDING] = {code_round_number, CHANNEL_CONTROL},
    [MESSAGE_READY] = {code_round_number, CHANNEL_CONTROL},
    [MESSAGE_FOLLOW] = {code_follow, CHANNEL_CONTROL},
    [MESSAGE_FETCH] = {code_fetch, CHANNEL_CONTROL},
    [MESSAGE_JOIN] = {code_join, CHANNEL_CONTROL},
    [MESSAGE_PARENT] = {code_parent, CHANNEL_CONTROL},
    [MESSAGE_CHALLENGE] = {code_challenge, CHANNEL_CONTROL},
    [MESSAGE_FAREWELL] = {code_farewell, CHANNEL_CONTROL},
    [MESSAGE_WELCOME] = {code_welcome, CHANNEL_CONTROL},
    [MESSAGE_ROUND] = {code_round, CHANNEL_CONTROL},
    [MESSAGE_SNAPSHOT] = {code_snapshot, CHANNEL_LIVE},
    [MESSAGE_STATE] = {code_state, CHANNEL_LIVE},
    [MESSAGE_STANDINGS] = {code_standings, CHANNEL_LIVE},
    [MESSAGE_BADGES] = {code_badges, CHANNEL_CONTROL},
    [MESSAGE_RESULT] = {code_result, CHANNEL_CONTROL},
    [MESSAGE_CHUNK] = {code_chunk, CHANNEL_BULK},
    [MESSAGE_BOARD] = {code_board, CHANNEL_CONTROL},
    [MESSAGE_SAVED] = {code_saved, CHANNEL_CONTROL},
    [MESSAGE_SAY] = {code_say, CHANNEL_CONTROL},
    [MESSAGE_LIST] = {code_list, CHANNEL_CONTROL},
    [MESSAGE_SWITCH] = {code_switch, CHANNEL_CONTROL},
    [MESSAGE_VOTE] = {code_vote, CHANNEL_CONTROL},
    [MESSAGE_CHAT] = {code_chat, CHANNEL_CONTROL},
    [MESSAGE_ROOMS] = {code_rooms, CHANNEL_CONTROL},
    [MESSAGE_MOVED] = {code_moved, CHANNEL_CONTROL},
    [MESSAGE_CHOICES] = {code_choices, CHANNEL_CONTROL},
    [MESSAGE_TALLY] = {code_tally, CHANNEL_CONTROL},
};

Channel message_channel(MessageType type)
{
    return kinds[type].channel;
}

static size_t code_message(Bits *bits, Message *message)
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
    Bits bits = bits_writer(out, MESSAGE_MAX);
    return code_message(&bits, message);
}

bool message_decode(Message *message, Blob bytes)
{
    memset(message, 0, sizeof *message);
    Bits bits = bits_reader(bytes.bytes, bytes.size);
    return code_message(&bits, message) > 0;
}
