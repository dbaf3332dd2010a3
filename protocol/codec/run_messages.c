#include "protocol/codec/run_messages.h"
#include "shared/course/state_size.h"

_Static_assert((int)SOLO_STATE_BYTES_MAX <= STATE_BYTES_MAX &&
                   TEAM_STATE_BYTES_MAX <= STATE_PARTS_MAX * STATE_BYTES_MAX,
               "every course's state can be sent");

/* The ranges on the wire. They stay as they are when the game gains a button or a finer axis. */
enum { WIRE_AXIS_MAX = 127, WIRE_BUTTON_BITS = 7, WIRE_AIM_BITS = 10, WIRE_FOLLOW_MAX = 3 };
enum { WIRE_SEATS_MAX = 7 };

bool input_spans_add(InputSpan *spans, uint8_t *count, int max, Input input)
{
    const int last = *count - 1;
    if (last >= 0 && input_equal(spans[last].input, input) && spans[last].ticks < SPAN_TICKS_MAX)
        spans[last].ticks++;
    else if (*count < max)
        spans[(*count)++] = (InputSpan){input, 1};
    else
        return false;
    return true;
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

static void serialize_spans(BitStream *bits, InputSpan *spans, uint8_t *count, uint32_t max)
{
    static const uint8_t length_widths[4] = {0, 2, 4, 8};
    *count = (uint8_t)bits_up_to(bits, *count, max);
    for (int i = 0; i < *count; i++) {
        InputSpan *span = &spans[i];
        serialize_input(bits, &span->input, i > 0 ? span[-1].input : (Input){0});
        span->ticks = (uint16_t)(bits_sized(bits, span->ticks - 1U, length_widths) + 1);
    }
}

void serialize_inputs(BitStream *bits, InputPacket *inputs)
{
    bits_u16(bits, &inputs->stamp);
    if (bits_bool(bits, &inputs->has_seen))
        bits_u16(bits, &inputs->seen);
    if (!bits_bool(bits, &inputs->has_run))
        return;
    bits_bool(bits, &inputs->wants_state);
    serialize_run_id(bits, &inputs->run);
    bits_count(bits, &inputs->first);
    serialize_spans(bits, inputs->spans, &inputs->span_count, SPANS_MAX);
}

static void serialize_seat_count(BitStream *bits, uint8_t *count)
{
    *count = (uint8_t)bits_up_to(bits, *count, WIRE_SEATS_MAX);
    if (*count > SEATS_MAX) {
        bits->failed = true;
        *count = 0;
    }
}

static void serialize_crew(BitStream *bits, Crew *crew)
{
    serialize_seat_count(bits, &crew->count);
    if (crew->count > 0)
        crew->seat = (uint8_t)bits_up_to(bits, crew->seat, crew->count - 1U);
    for (int seat = 0; seat < crew->count; seat++)
        bits_slot(bits, &crew->slots[seat]);
}

void serialize_seat_inputs(BitStream *bits, SeatInputPacket *inputs)
{
    serialize_inputs(bits, &inputs->own);
    bits_bool(bits, &inputs->wants_restart);
    serialize_seat_count(bits, &inputs->seat_count);
    for (int seat = 0; seat < inputs->seat_count; seat++)
        bits_count(bits, &inputs->known[seat]);
}

void serialize_team_inputs(BitStream *bits, TeamInputs *inputs)
{
    bits_u32(bits, &inputs->tick);
    serialize_run_id(bits, &inputs->run);
    serialize_crew(bits, &inputs->crew);
    for (ForwardedInputs *seat = inputs->seats; seat < inputs->seats + inputs->crew.count; seat++) {
        bits_count(bits, &seat->first);
        serialize_spans(bits, seat->spans, &seat->span_count, FORWARDED_SPANS_MAX);
    }
}

void serialize_state_part(BitStream *bits, StatePart *part)
{
    serialize_run_id(bits, &part->run);
    bits_count(bits, &part->ticks);
    part->last_index = (uint8_t)bits_up_to(bits, part->last_index, STATE_PARTS_MAX - 1);
    part->index = (uint8_t)bits_up_to(bits, part->index, STATE_PARTS_MAX - 1);
    bits_span(bits, &part->bytes);
    bits->failed |= part->index > part->last_index || part->bytes.size > STATE_BYTES_MAX ||
                    (part->index < part->last_index && part->bytes.size != STATE_BYTES_MAX);
}

static void serialize_followed(BitStream *bits, FollowedRun *followed)
{
    bits_slot(bits, &followed->slot);
    bits_u32(bits, &followed->start);
    serialize_input(bits, &followed->input.seats[0], (Input){0});
    bits_span(bits, &followed->state);
    if (bits->protocol.version < 2)
        return;
    serialize_crew(bits, &followed->crew);
    for (int seat = 1; seat < followed->crew.count; seat++)
        serialize_input(bits, &followed->input.seats[seat], (Input){0});
}

void serialize_follow(BitStream *bits, Follow *follow)
{
    follow->kind = (FollowKind)bits_up_to(bits, follow->kind, WIRE_FOLLOW_MAX);
    if (follow->kind == FOLLOW_NAME)
        bits_text(bits, follow->name, sizeof follow->name);
    else if (follow->kind == FOLLOW_SLOT)
        bits_slot(bits, &follow->slot);
}

/* `value` as its distance below `limit`, modulo 2^32. */
static void serialize_below(BitStream *bits, uint32_t *value, uint32_t limit)
{
    uint32_t distance = limit - *value;
    bits_count(bits, &distance);
    *value = limit - distance;
}

static void serialize_input_ack(BitStream *bits, InputAck *own, uint32_t tick)
{
    if (bits->protocol.version >= 2) {
        serialize_below(bits, &own->start, tick);
        serialize_below(bits, &own->confirmed, tick - own->start);
    } else {
        bits_u32(bits, &own->start);
        bits_count(bits, &own->confirmed);
    }
    uint32_t waiting = own->received - own->confirmed;
    bits_count(bits, &waiting);
    own->received = own->confirmed + waiting;
    bits_u32(bits, &own->hash);
}

void serialize_snapshot(BitStream *bits, Snapshot *snapshot)
{
    bits_u32(bits, &snapshot->tick);
    bits_u8(bits, &snapshot->round);
    if (bits_bool(bits, &snapshot->has_echo)) {
        bits_u16(bits, &snapshot->echo);
        snapshot->echo_age = (uint8_t)bits_up_to(bits, snapshot->echo_age, ECHO_AGE_MAX);
    }
    if (bits_bool(bits, &snapshot->has_own))
        serialize_input_ack(bits, &snapshot->own, snapshot->tick);
    if (bits_bool(bits, &snapshot->has_followed))
        serialize_followed(bits, &snapshot->followed);
    snapshot->baseline_age = (uint8_t)bits_up_to(bits, snapshot->baseline_age, BASELINE_AGE_MAX);
    bits_span(bits, &snapshot->entities);
}

void serialize_full_state(BitStream *bits, FullState *full)
{
    serialize_run_id(bits, &full->run);
    bits_span(bits, &full->state);
}
