#include "protocol/crowd.h"

enum { POSITION_MAX = (1 << 20) - 1 };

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

static void code_sighting(Bits *bits, Sighting *now, const Sighting *old)
{
    code_coordinate(bits, &now->x, old->x);
    code_coordinate(bits, &now->y, old->y);
    const bool changed = now->flags != old->flags || now->anchor_x != old->anchor_x ||
                         now->anchor_y != old->anchor_y;
    if (!bits_word(bits, changed, 1)) {
        *now = (Sighting){now->x, now->y, old->anchor_x, old->anchor_y, now->slot, old->flags};
        return;
    }
    now->flags = (uint8_t)bits_word(bits, now->flags, SIGHTING_FLAG_BITS);
    if (!(now->flags & SIGHTING_ATTACHED))
        return;
    const bool was_attached = old->flags & SIGHTING_ATTACHED;
    code_coordinate(bits, &now->anchor_x, was_attached ? old->anchor_x : now->x);
    code_coordinate(bits, &now->anchor_y, was_attached ? old->anchor_y : now->y);
}

static void code_crowd(Bits *bits, Crowd *crowd, const Crowd *baseline)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->count; i++) {
        const Sighting *old = &baseline->runs[i];
        if (bits_word(bits, kept < crowd->count && crowd->runs[kept].slot == old->slot, 1)) {
            crowd->runs[kept].slot = old->slot;
            code_sighting(bits, &crowd->runs[kept++], old);
        }
    }
    crowd->count = kept + bits_up_to(bits, crowd->count - kept, OTHERS_MAX - kept);
    for (uint32_t i = kept; i < crowd->count; i++) {
        crowd->runs[i].slot = (uint16_t)bits_up_to(bits, crowd->runs[i].slot, NO_SLOT - 1);
        code_sighting(bits, &crowd->runs[i], &(Sighting){0});
    }
}

size_t crowd_encode(Crowd *crowd, const Crowd *baseline, uint8_t *out, size_t size)
{
    Bits bits = bits_writer(out, size);
    code_crowd(&bits, crowd, baseline);
    return bits_finish(&bits);
}

bool crowd_decode(Crowd *crowd, const Crowd *baseline, Blob bytes)
{
    *crowd = (Crowd){0};
    Bits bits = bits_reader(bytes.bytes, bytes.size);
    code_crowd(&bits, crowd, baseline);
    return bits_finish(&bits) > 0;
}
