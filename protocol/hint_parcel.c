#include "protocol/hint_parcel.h"

#include "shared/base/memory.h"

enum { STEPS = 32, REACH = (1 << 20) - 1 };

static void code_coordinate(Bits *bits, double *value)
{
    const uint32_t steps = (uint32_t)(clamp(*value * STEPS, -REACH, REACH) + REACH + 0.5);
    *value = ((double)bits_up_to(bits, steps, 2 * REACH) - REACH) / STEPS;
}

static size_t code_hints(Bits *bits, Hints *hints)
{
    hints->placed_count = bits_up_to(bits, (uint32_t)hints->placed_count, HINTS_MAX);
    for (size_t i = 0; i < hints->placed_count; i++) {
        PlacedHint *hint = &hints->placed[i];
        code_coordinate(bits, &hint->area.min.x);
        code_coordinate(bits, &hint->area.min.y);
        code_coordinate(bits, &hint->area.max.x);
        code_coordinate(bits, &hint->area.max.y);
        bits_text(bits, hint->text, sizeof hint->text);
    }
    for (Cue cue = 0; cue < CUE_COUNT; cue++)
        bits_text(bits, hints->cued[cue], sizeof hints->cued[cue]);
    return bits_finish(bits);
}

Bytes hint_parcel_write(const Hints *hints)
{
    Hints copy = *hints;
    uint8_t *data = allocate(sizeof copy, 1);
    Bits bits = bits_writer(data, sizeof copy);
    return (Bytes){data, code_hints(&bits, &copy)};
}

bool hint_parcel_read(Hints *hints, Blob bytes)
{
    Hints read = {0};
    Bits bits = bits_reader(bytes.bytes, bytes.size);
    if (code_hints(&bits, &read) == 0)
        return false;
    *hints = read;
    return true;
}
