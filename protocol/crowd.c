#include "protocol/crowd.h"

#include <stdlib.h>

enum { POSITION_MAX = (1 << 20) - 1, STRIDE_PER_TICK = 20 };

static const uint8_t delta_widths[4] = {0, 7, 10, 22};

static int32_t quantise(double value)
{
    return (int32_t)floor(clamp(value * POSITION_STEPS, -POSITION_MAX, POSITION_MAX) + 0.5);
}

Sighting sighting_of(uint16_t slot, const Pose *pose)
{
    const Vec2 anchor = pose->attached ? pose->anchor : (Vec2){0, 0};
    const uint32_t flags = (pose->attached ? SIGHTING_ATTACHED : 0U) |
                           (pose->facing_left ? SIGHTING_FACING_LEFT : 0U) |
                           pose->jumps % 8 << SIGHTING_JUMPS_SHIFT;
    return (Sighting){
        quantise(pose->pos.x), quantise(pose->pos.y), quantise(anchor.x), quantise(anchor.y), slot,
        (uint8_t)flags};
}

Pose sighting_pose(const Sighting *sighting)
{
    const double step = 1.0 / POSITION_STEPS;
    return (Pose){.pos = {sighting->x * step, sighting->y * step},
                  .anchor = {sighting->anchor_x * step, sighting->anchor_y * step},
                  .attached = sighting->flags & SIGHTING_ATTACHED,
                  .facing_left = sighting->flags & SIGHTING_FACING_LEFT,
                  .jumps = (uint32_t)sighting->flags >> SIGHTING_JUMPS_SHIFT};
}

static void code_coordinate(Bits *bits, int32_t *value, int32_t from)
{
    *value = from + bits_signed(bits, *value - from, delta_widths);
    if (*value < -POSITION_MAX || *value > POSITION_MAX)
        bits->failed = true;
}

static bool has_same_rope(const Sighting *a, const Sighting *b)
{
    return a->flags == b->flags && a->anchor_x == b->anchor_x && a->anchor_y == b->anchor_y;
}

static void code_sighting(Bits *bits, Sighting *now, const Sighting *old)
{
    code_coordinate(bits, &now->x, old->x);
    code_coordinate(bits, &now->y, old->y);
    if (!bits_word(bits, !has_same_rope(now, old), 1)) {
        *now = (Sighting){now->x, now->y, old->anchor_x, old->anchor_y, now->slot, old->flags};
        return;
    }
    now->flags = (uint8_t)bits_word(bits, now->flags, SIGHTING_FLAG_BITS);
    if (!(now->flags & SIGHTING_ATTACHED)) {
        now->anchor_x = now->anchor_y = 0;
        return;
    }
    const bool was_attached = old->flags & SIGHTING_ATTACHED;
    code_coordinate(bits, &now->anchor_x, was_attached ? old->anchor_x : now->x);
    code_coordinate(bits, &now->anchor_y, was_attached ? old->anchor_y : now->y);
}

/* What became of a run of the baseline. Its code is that many 0 bits and then, but for the last, a
 * 1: a swinging crowd is nearly all of the first kind. */
typedef enum { FATE_MOVED, FATE_STILL, FATE_GONE, FATE_CHANGED } Fate;

/* Bits for the way that a racer at full speed covers in `age` ticks, in either direction. */
static unsigned stride_width(uint32_t age)
{
    unsigned width = 1;
    while (age * STRIDE_PER_TICK >> (width - 1))
        width++;
    return width;
}

static Fate fate_of(const Sighting *now, const Sighting *old, unsigned width)
{
    const int32_t half = 1 << (width - 1);
    const uint32_t strides =
        (uint32_t)(now->x - old->x + half) | (uint32_t)(now->y - old->y + half);
    if (now->slot != old->slot)
        return FATE_GONE;
    if (strides >> width || !has_same_rope(now, old))
        return FATE_CHANGED;
    return now->x == old->x && now->y == old->y ? FATE_STILL : FATE_MOVED;
}

/* Returns whether `now` is the run that `old` was. */
static bool write_fate(Bits *bits, Sighting *now, const Sighting *old, unsigned width)
{
    const Fate fate = now ? fate_of(now, old, width) : FATE_GONE;
    const int32_t half = 1 << (width - 1);
    if (fate == FATE_MOVED) {
        const uint32_t x = (uint32_t)(now->x - old->x + half);
        const uint32_t y = (uint32_t)(now->y - old->y + half);
        bits_word(bits, 1 | x << 1 | y << (1 + width), 1 + 2 * width);
    } else if (fate == FATE_CHANGED) {
        bits_word(bits, 0, FATE_CHANGED);
        code_sighting(bits, now, old);
    } else {
        bits_word(bits, 1U << fate, fate + 1);
    }
    return fate != FATE_GONE;
}

static bool read_fate(Bits *bits, Sighting *now, const Sighting *old, unsigned width)
{
    Fate fate = FATE_MOVED;
    while (fate < FATE_CHANGED && !bits_word(bits, 0, 1))
        fate++;
    if (fate == FATE_GONE)
        return false;
    *now = *old;
    if (fate == FATE_CHANGED) {
        code_sighting(bits, now, old);
    } else if (fate == FATE_MOVED) {
        now->x += (int32_t)bits_word(bits, 0, width) - (1 << (width - 1));
        now->y += (int32_t)bits_word(bits, 0, width) - (1 << (width - 1));
        bits->failed |= abs(now->x) > POSITION_MAX || abs(now->y) > POSITION_MAX;
    }
    return true;
}

static void code_newcomers(Bits *bits, Crowd *crowd, uint32_t kept)
{
    crowd->count = kept + bits_up_to(bits, crowd->count - kept, OTHERS_MAX - kept);
    for (uint32_t i = kept; i < crowd->count; i++) {
        crowd->runs[i].slot = (uint16_t)bits_up_to(bits, crowd->runs[i].slot, NO_SLOT - 1);
        code_sighting(bits, &crowd->runs[i], &(Sighting){0});
    }
}

size_t crowd_encode(Crowd *crowd, const Crowd *baseline, uint32_t age, uint8_t *out, size_t size)
{
    Bits bits = bits_writer(out, size);
    const unsigned width = stride_width(age);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->count; i++)
        kept += write_fate(&bits, kept < crowd->count ? &crowd->runs[kept] : NULL,
                           &baseline->runs[i], width);
    code_newcomers(&bits, crowd, kept);
    return bits_finish(&bits);
}

bool crowd_decode(Crowd *crowd, const Crowd *baseline, uint32_t age, Blob bytes)
{
    *crowd = (Crowd){0};
    Bits bits = bits_reader(bytes.bytes, bytes.size);
    const unsigned width = stride_width(age);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->count; i++)
        kept += read_fate(&bits, &crowd->runs[kept], &baseline->runs[i], width);
    code_newcomers(&bits, crowd, kept);
    return bits_finish(&bits) > 0;
}
