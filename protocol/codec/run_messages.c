#include "protocol/codec/run_messages.h"

/* The ranges on the wire. They stay as they are when the game gains a button or a finer axis. */
enum { WIRE_AXIS_MAX = 127, WIRE_BUTTON_BITS = 7, WIRE_AIM_BITS = 10, WIRE_FOLLOW_MAX = 3 };

static void serialize_run_id(BitStream *bits, RunId *run)
{
    bits_u8(bits, &run->round);
    bits_u32(bits, &run->start);
}

static int8_t serialize_axis(BitStream *bits, int8_t axis, int8_t before)
{
    if (!bits_word(bits, axis != before, 1))
        return before;
    return (int8_t)((int)bits_up_to(bits, (uint32_t)(axis + WIRE_AXIS_MAX), 2 * WIRE_AXIS_MAX) -
                    WIRE_AXIS_MAX);
}

static void serialize_input(BitStream *bits, Input *input, Input before)
{
    input->move = serialize_axis(bits, input->move, before.move);
    input->reel = serialize_axis(bits, input->reel, before.reel);
    if (bits_word(bits, input->buttons != before.buttons, 1))
        input->buttons = (uint8_t)bits_word(bits, input->buttons, WIRE_BUTTON_BITS);
    else
        input->buttons = before.buttons;
    if (input->buttons & BUTTON_AIM)
        input->aim = (uint16_t)bits_word(bits, input->aim, WIRE_AIM_BITS);
}

void serialize_inputs(BitStream *bits, InputPacket *inputs)
{
    static const uint8_t length_widths[4] = {0, 2, 4, 8};
    bits_u16(bits, &inputs->stamp);
    if (bits_bool(bits, &inputs->has_seen))
        bits_u16(bits, &inputs->seen);
    if (!bits_bool(bits, &inputs->has_run))
        return;
    bits_bool(bits, &inputs->wants_state);
    serialize_run_id(bits, &inputs->run);
    bits_count(bits, &inputs->first);
    inputs->span_count = (uint8_t)bits_up_to(bits, inputs->span_count, SPANS_MAX);
    for (int i = 0; i < inputs->span_count; i++) {
        InputSpan *span = &inputs->spans[i];
        serialize_input(bits, &span->input, i > 0 ? span[-1].input : (Input){0});
        span->ticks = (uint16_t)(bits_sized(bits, span->ticks - 1U, length_widths) + 1);
    }
}

void serialize_follow(BitStream *bits, Follow *follow)
{
    follow->kind = (FollowKind)bits_up_to(bits, follow->kind, WIRE_FOLLOW_MAX);
    if (follow->kind == FOLLOW_NAME)
        bits_text(bits, follow->name, sizeof follow->name);
    else if (follow->kind == FOLLOW_SLOT)
        bits_slot(bits, &follow->slot);
}

void serialize_snapshot(BitStream *bits, Snapshot *snapshot)
{
    bits_u32(bits, &snapshot->tick);
    bits_u8(bits, &snapshot->round);
    if (bits_bool(bits, &snapshot->has_echo)) {
        bits_u16(bits, &snapshot->echo);
        snapshot->echo_age = (uint8_t)bits_up_to(bits, snapshot->echo_age, ECHO_AGE_MAX);
    }
    if (bits_bool(bits, &snapshot->has_own)) {
        InputAck *own = &snapshot->own;
        bits_u32(bits, &own->start);
        bits_count(bits, &own->confirmed);
        uint32_t waiting = own->received - own->confirmed;
        bits_count(bits, &waiting);
        own->received = own->confirmed + waiting;
        bits_u32(bits, &own->hash);
    }
    if (bits_bool(bits, &snapshot->has_followed)) {
        bits_slot(bits, &snapshot->followed.slot);
        bits_u32(bits, &snapshot->followed.start);
        serialize_input(bits, &snapshot->followed.input, (Input){0});
        bits_span(bits, &snapshot->followed.state);
    }
    snapshot->baseline_age = (uint8_t)bits_up_to(bits, snapshot->baseline_age, BASELINE_AGE_MAX);
    bits_span(bits, &snapshot->entities);
}

void serialize_full_state(BitStream *bits, FullState *full)
{
    serialize_run_id(bits, &full->run);
    bits_span(bits, &full->state);
}
