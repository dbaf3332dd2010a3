#include "protocol/codec/hints_codec.h"

#include "shared/base/memory.h"

enum { STEPS = 32, REACH = (1 << 20) - 1 };
enum { WIRE_HINTS_MAX = 64, WIRE_CUES = 7 };
_Static_assert((int)HINTS_MAX >= WIRE_HINTS_MAX && (int)CUE_COUNT >= WIRE_CUES &&
                   sizeof((PlacedHint){0}).text == 240 + 1,
               "the wire's ranges are fixed");

static void serialize_coordinate(BitStream *bits, double *value)
{
    const uint32_t steps = (uint32_t)(clamp(*value * STEPS, -REACH, REACH) + REACH + 0.5);
    *value = ((double)bits_up_to(bits, steps, 2 * REACH) - REACH) / STEPS;
}

static size_t serialize_hints(BitStream *bits, Hints *hints)
{
    hints->placed_count = bits_up_to(bits, (uint32_t)hints->placed_count, WIRE_HINTS_MAX);
    for (size_t i = 0; i < hints->placed_count; i++) {
        PlacedHint *hint = &hints->placed[i];
        serialize_coordinate(bits, &hint->area.min.x);
        serialize_coordinate(bits, &hint->area.min.y);
        serialize_coordinate(bits, &hint->area.max.x);
        serialize_coordinate(bits, &hint->area.max.y);
        bits_text(bits, hint->text, sizeof hint->text);
    }
    for (int cue = 0; cue < WIRE_CUES; cue++)
        bits_text(bits, hints->cued[cue], sizeof hints->cued[cue]);
    return bits_finish(bits);
}

Bytes hints_encode(const Hints *hints)
{
    Hints copy = *hints;
    uint8_t *data = allocate(sizeof copy, 1);
    BitStream bits = bits_writer(data, sizeof copy);
    return (Bytes){data, serialize_hints(&bits, &copy)};
}

bool hints_decode(Hints *hints, ByteSpan bytes)
{
    Hints read = {0};
    BitStream bits = bits_reader(bytes.bytes, bytes.size);
    if (serialize_hints(&bits, &read) == 0)
        return false;
    *hints = read;
    return true;
}
