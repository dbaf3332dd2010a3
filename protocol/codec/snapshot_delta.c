#include "protocol/codec/snapshot_delta.h"

#include <stdlib.h>

enum { STRIDE_PER_TICK = 20 };

static const uint8_t delta_widths[4] = {0, 7, 10, 22};

static int32_t quantise(double value)
{
    return (int32_t)floor(clamp(value * POSITION_STEPS, -POSITION_MAX, POSITION_MAX) + 0.5);
}

EntityState entity_from_pose(uint16_t slot, const Pose *pose)
{
    const Vec2 anchor = pose->attached ? pose->anchor : (Vec2){0, 0};
    const uint32_t flags = (pose->attached ? ENTITY_ATTACHED : 0U) |
                           (pose->facing_left ? ENTITY_FACING_LEFT : 0U) |
                           pose->teleports % 8 << ENTITY_TELEPORTS_SHIFT;
    return (EntityState){
        quantise(pose->pos.x), quantise(pose->pos.y), quantise(anchor.x), quantise(anchor.y), slot,
        (uint8_t)flags};
}

Pose entity_pose(const EntityState *entity)
{
    const double step = 1.0 / POSITION_STEPS;
    return (Pose){.pos = {entity->x * step, entity->y * step},
                  .anchor = {entity->anchor_x * step, entity->anchor_y * step},
                  .attached = entity->flags & ENTITY_ATTACHED,
                  .facing_left = entity->flags & ENTITY_FACING_LEFT,
                  .teleports = (uint32_t)entity->flags >> ENTITY_TELEPORTS_SHIFT};
}

static void serialize_coordinate(BitStream *bits, int32_t *value, int32_t from)
{
    *value = from + bits_signed(bits, *value - from, delta_widths);
    if (*value < -POSITION_MAX || *value > POSITION_MAX)
        bits->failed = true;
}

void serialize_entity_rope(BitStream *bits, EntityState *now, const EntityState *old)
{
    now->flags = (uint8_t)bits_word(bits, now->flags, ENTITY_FLAG_BITS);
    if (!(now->flags & ENTITY_ATTACHED)) {
        now->anchor_x = now->anchor_y = 0;
        return;
    }
    const bool was_attached = old->flags & ENTITY_ATTACHED;
    serialize_coordinate(bits, &now->anchor_x, was_attached ? old->anchor_x : now->x);
    serialize_coordinate(bits, &now->anchor_y, was_attached ? old->anchor_y : now->y);
}

static void serialize_entity(BitStream *bits, EntityState *now, const EntityState *old)
{
    serialize_coordinate(bits, &now->x, old->x);
    serialize_coordinate(bits, &now->y, old->y);
    if (bits_word(bits, !entity_has_same_rope(now, old), 1))
        serialize_entity_rope(bits, now, old);
    else
        *now = (EntityState){now->x, now->y, old->anchor_x, old->anchor_y, now->slot, old->flags};
}

/* What became of a run of the baseline. Its code is that many 0 bits and then, but for the last, a
 * 1: nearly all racers that are swinging are of the first kind. */
typedef enum { DELTA_MOVED, DELTA_STILL, DELTA_GONE, DELTA_CHANGED } DeltaKind;

/* Bits for the distance that a racer at full speed covers in `age` ticks, in either direction. */
static unsigned stride_width(uint32_t age)
{
    unsigned width = 1;
    while (age * STRIDE_PER_TICK >> (width - 1))
        width++;
    return width;
}

static DeltaKind fate_of(const EntityState *now, const EntityState *old, unsigned width)
{
    const int32_t half = 1 << (width - 1);
    const uint32_t strides =
        (uint32_t)(now->x - old->x + half) | (uint32_t)(now->y - old->y + half);
    if (now->slot != old->slot)
        return DELTA_GONE;
    if (strides >> width || !entity_has_same_rope(now, old))
        return DELTA_CHANGED;
    return now->x == old->x && now->y == old->y ? DELTA_STILL : DELTA_MOVED;
}

/* Returns whether `now` is the run that `old` was. */
static bool write_delta_kind(BitStream *bits, EntityState *now, const EntityState *old,
                             unsigned width)
{
    const DeltaKind delta = now ? fate_of(now, old, width) : DELTA_GONE;
    const int32_t half = 1 << (width - 1);
    if (delta == DELTA_MOVED) {
        const uint32_t x = (uint32_t)(now->x - old->x + half);
        const uint32_t y = (uint32_t)(now->y - old->y + half);
        bits_word(bits, 1 | x << 1 | y << (1 + width), 1 + 2 * width);
    } else if (delta == DELTA_CHANGED) {
        bits_word(bits, 0, DELTA_CHANGED);
        serialize_entity(bits, now, old);
    } else {
        bits_word(bits, 1U << delta, delta + 1);
    }
    return delta != DELTA_GONE;
}

static bool read_delta_kind(BitStream *bits, EntityState *now, const EntityState *old,
                            unsigned width)
{
    DeltaKind delta = DELTA_MOVED;
    while (delta < DELTA_CHANGED && !bits_word(bits, 0, 1))
        delta++;
    if (delta == DELTA_GONE)
        return false;
    *now = *old;
    if (delta == DELTA_CHANGED) {
        serialize_entity(bits, now, old);
    } else if (delta == DELTA_MOVED) {
        now->x += (int32_t)bits_word(bits, 0, width) - (1 << (width - 1));
        now->y += (int32_t)bits_word(bits, 0, width) - (1 << (width - 1));
        bits->failed |= abs(now->x) > POSITION_MAX || abs(now->y) > POSITION_MAX;
    }
    return true;
}

void serialize_newcomers(BitStream *bits, EntityList *entities, uint32_t kept)
{
    entities->count = kept + bits_up_to(bits, entities->count - kept, OTHERS_MAX - kept);
    for (uint32_t i = kept; i < entities->count; i++) {
        entities->runs[i].slot = (uint16_t)bits_up_to(bits, entities->runs[i].slot, NO_SLOT - 1);
        serialize_entity(bits, &entities->runs[i], &(EntityState){0});
    }
}

size_t snapshot_delta_encode(EntityList *entities, const EntityList *baseline, uint32_t age,
                             uint8_t *out, size_t size)
{
    BitStream bits = bits_writer(out, size);
    const unsigned width = stride_width(age);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->count; i++)
        kept += write_delta_kind(&bits, kept < entities->count ? &entities->runs[kept] : NULL,
                                 &baseline->runs[i], width);
    serialize_newcomers(&bits, entities, kept);
    return bits_finish(&bits);
}

bool snapshot_delta_decode(EntityList *entities, const EntityList *baseline, uint32_t age,
                           ByteSpan bytes)
{
    *entities = (EntityList){0};
    BitStream bits = bits_reader(bytes.bytes, bytes.size);
    const unsigned width = stride_width(age);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baseline->count; i++)
        kept += read_delta_kind(&bits, &entities->runs[kept], &baseline->runs[i], width);
    serialize_newcomers(&bits, entities, kept);
    return bits_finish(&bits) > 0;
}
