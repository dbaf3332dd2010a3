#include "shared/files/replay_inputs.h"

enum {
    MOVED_MOVE = 1 << 0,
    MOVED_REEL = 1 << 1,
    MOVED_BUTTONS = 1 << 2,
    MOVED_AIM = 1 << 3,
    MOVED_BITS = 4,
    MOVED_ANY = (1 << MOVED_BITS) - 1,
};

static void walk_axis(Fields *fields, int8_t *axis)
{
    uint8_t byte = (uint8_t)(*axis + AXIS_MAX);
    fields_byte(fields, &byte, 2 * AXIS_MAX);
    *axis = (int8_t)(byte - AXIS_MAX);
}

/* The shorter way round, zigzagged, so that a mouse's small turns take one byte. */
static void walk_aim(Fields *fields, uint16_t *aim, uint16_t before)
{
    uint32_t turn = (uint32_t)(AIM_STEPS + *aim - before) % AIM_STEPS;
    uint32_t zigzag = turn < AIM_STEPS / 2 ? 2 * turn : 2 * (AIM_STEPS - turn) - 1;
    fields_count(fields, &zigzag, AIM_STEPS - 1);
    turn = zigzag & 1 ? AIM_STEPS - (zigzag + 1) / 2 : zigzag / 2;
    *aim = (uint16_t)((before + turn) % AIM_STEPS);
}

static void walk_controls(Fields *fields, uint32_t moved, Input *input, Input before)
{
    if (moved & MOVED_MOVE)
        walk_axis(fields, &input->move);
    if (moved & MOVED_REEL)
        walk_axis(fields, &input->reel);
    if (moved & MOVED_BUTTONS)
        fields_byte(fields, &input->buttons, BUTTONS_ALL);
    if (moved & MOVED_AIM)
        walk_aim(fields, &input->aim, before.aim);
}

static uint32_t moved_between(Input a, Input b)
{
    return (a.move != b.move ? MOVED_MOVE : 0U) | (a.reel != b.reel ? MOVED_REEL : 0U) |
           (a.buttons != b.buttons ? MOVED_BUTTONS : 0U) | (a.aim != b.aim ? MOVED_AIM : 0U);
}

void replay_inputs_write_change(Fields *fields, uint32_t wait, Input before, Input input)
{
    const uint32_t moved = moved_between(before, input);
    uint32_t head = wait << MOVED_BITS | moved;
    fields_count(fields, &head, UINT32_MAX);
    walk_controls(fields, moved, &input, before);
}

void replay_inputs_write(Fields *fields, const Tape *tape)
{
    Input before = {0};
    uint32_t earliest = 0;
    for (size_t i = 0; i < tape->count; i++) {
        TapeChange change = tape->changes[i];
        if (input_equal(before, change.input))
            continue;
        replay_inputs_write_change(fields, change.tick - earliest, before, change.input);
        before = change.input;
        earliest = change.tick + 1;
    }
}

void replay_inputs_read(Fields *fields, uint32_t ticks, Tape *tape)
{
    Input before = {0};
    for (uint32_t earliest = 0; !fields->failed && fields->used < fields->size;) {
        uint32_t head = 0;
        fields_count(fields, &head, UINT32_MAX);
        const uint32_t tick = earliest + (head >> MOVED_BITS);
        Input input = before;
        walk_controls(fields, head & MOVED_ANY, &input, before);
        fields->failed |= tick >= ticks || input_equal(input, before) ||
                          (input.aim != 0 && !(input.buttons & BUTTON_AIM));
        tape_set(tape, tick, input);
        before = input;
        earliest = tick + 1;
    }
}
