#include "shared/replay/replay_inputs.h"

enum {
    MOVED_MOVE = 1 << 0,
    MOVED_REEL = 1 << 1,
    MOVED_BUTTONS = 1 << 2,
    MOVED_AIM = 1 << 3,
    MOVED_BITS = 4,
    MOVED_ANY = (1 << MOVED_BITS) - 1,
};

static void walk_axis(StateStream *stream, int8_t *axis)
{
    uint8_t byte = (uint8_t)(*axis + AXIS_MAX);
    stream_byte(stream, &byte, 2 * AXIS_MAX);
    *axis = (int8_t)(byte - AXIS_MAX);
}

/* The shorter way round, zigzagged, so that a mouse's small turns take one byte. */
static void walk_aim(StateStream *stream, uint16_t *aim, uint16_t before)
{
    uint32_t turn = (uint32_t)(AIM_STEPS + *aim - before) % AIM_STEPS;
    uint32_t zigzag = turn < AIM_STEPS / 2 ? 2 * turn : 2 * (AIM_STEPS - turn) - 1;
    stream_count(stream, &zigzag, AIM_STEPS - 1);
    turn = zigzag & 1 ? AIM_STEPS - (zigzag + 1) / 2 : zigzag / 2;
    *aim = (uint16_t)((before + turn) % AIM_STEPS);
}

static void walk_controls(StateStream *stream, uint32_t moved, Input *input, Input before)
{
    if (moved & MOVED_MOVE)
        walk_axis(stream, &input->move);
    if (moved & MOVED_REEL)
        walk_axis(stream, &input->reel);
    if (moved & MOVED_BUTTONS)
        stream_byte(stream, &input->buttons, BUTTONS_ALL);
    if (moved & MOVED_AIM)
        walk_aim(stream, &input->aim, before.aim);
}

static uint32_t moved_between(Input a, Input b)
{
    return (a.move != b.move ? MOVED_MOVE : 0U) | (a.reel != b.reel ? MOVED_REEL : 0U) |
           (a.buttons != b.buttons ? MOVED_BUTTONS : 0U) | (a.aim != b.aim ? MOVED_AIM : 0U);
}

void replay_inputs_write_tick(StateStream *stream, InputWriter *writer, uint32_t tick,
                              const RunInput *input)
{
    for (int seat = 0; seat < writer->seats; seat++) {
        Input *last = &writer->last.seats[seat];
        const Input before = *last;
        const uint32_t moved = moved_between(before, input->seats[seat]);
        if (moved == 0)
            continue;
        const uint32_t turn = tick * (uint32_t)writer->seats + (uint32_t)seat;
        uint32_t head = (turn - writer->earliest) << MOVED_BITS | moved;
        stream_count(stream, &head, UINT32_MAX);
        *last = input->seats[seat];
        walk_controls(stream, moved, last, before);
        writer->earliest = turn + 1;
    }
}

void replay_inputs_write(StateStream *stream, int seats, const InputTrack *track)
{
    InputWriter writer = {.seats = seats};
    for (size_t i = 0; i < track->count; i++)
        replay_inputs_write_tick(stream, &writer, track->changes[i].tick, &track->changes[i].input);
}

void replay_inputs_read(StateStream *stream, int seats, uint32_t ticks, InputTrack *track)
{
    RunInput all = {0};
    for (uint32_t earliest = 0; !stream->failed && stream->used < stream->size;) {
        uint32_t head = 0;
        stream_count(stream, &head, UINT32_MAX);
        const uint32_t turn = earliest + (head >> MOVED_BITS);
        const uint32_t tick = turn / (uint32_t)seats;
        Input *input = &all.seats[turn % (uint32_t)seats];
        const Input before = *input;
        walk_controls(stream, head & MOVED_ANY, input, before);
        stream->failed |= tick >= ticks || input_equal(*input, before) ||
                          (input->aim != 0 && !(input->buttons & BUTTON_AIM));
        input_track_set(track, tick, all);
        earliest = turn + 1;
    }
}
