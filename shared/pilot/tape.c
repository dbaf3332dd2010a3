#include "shared/pilot/tape.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void tape_set(Tape *tape, uint32_t tick, Input input)
{
    while (tape->count > 0 && tape->changes[tape->count - 1].tick >= tick)
        tape->count--;
    if (input_equal(input, tape->count > 0 ? tape->changes[tape->count - 1].input : (Input){0}))
        return;
    tape->changes = reserve(tape->changes, &tape->capacity, tape->count + 1, sizeof(TapeChange));
    tape->changes[tape->count++] = (TapeChange){tick, input};
}

Input tape_at(const Tape *tape, uint32_t tick)
{
    size_t low = 0;
    for (size_t high = tape->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tape->changes[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? tape->changes[low - 1].input : (Input){0};
}

Tape tape_copy(const Tape *tape)
{
    Tape copy = {allocate(tape->count, sizeof(TapeChange)), tape->count, tape->count};
    if (tape->count > 0)
        memcpy(copy.changes, tape->changes, tape->count * sizeof(TapeChange));
    return copy;
}

void tape_destroy(Tape *tape)
{
    free(tape->changes);
    *tape = (Tape){0};
}

void tape_play(const Tape *tape, const Level *level, uint32_t ticks, RunState *state)
{
    game_start(state, level);
    Input input = {0};
    size_t next = 0;
    for (uint32_t tick = 0; tick < ticks && !state->progress.finished; tick++) {
        if (next < tape->count && tape->changes[next].tick == tick)
            input = tape->changes[next++].input;
        game_step(state, input, level);
    }
}
