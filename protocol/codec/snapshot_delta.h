/* Delta coding of the other runs in a snapshot: they are quantised, and coded against a baseline
 * that the client already has. This is protocol 1's coding, and the parts that protocol 2
 * (dead_reckoning.h) shares with it. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/limits.h"
#include "shared/sim/game.h"

enum { POSITION_STEPS = 32 }; /* per unit */
enum { POSITION_MAX = (1 << 20) - 1 };

enum {
    ENTITY_ATTACHED = 1 << 0,
    ENTITY_FACING_LEFT = 1 << 1,
    ENTITY_TELEPORTS_SHIFT = 2, /* the rest counts teleports, modulo 8 */
    ENTITY_FLAG_BITS = 5,
};

typedef struct {
    int32_t x, y;
    int32_t anchor_x, anchor_y; /* 0 unless attached */
    uint16_t slot;
    uint8_t flags;
} EntityState;

typedef struct {
    uint32_t count;
    EntityState runs[OTHERS_MAX];
} EntityList;

/* Slots that stay in the list keep their order, which keeps a snapshot's delta small. */
typedef struct {
    uint32_t count;
    uint16_t slots[OTHERS_MAX];
} SlotList;

EntityState entity_from_pose(uint16_t slot, const Pose *pose);
Pose entity_pose(const EntityState *entity);

static inline bool entity_has_same_rope(const EntityState *a, const EntityState *b)
{
    return a->flags == b->flags && a->anchor_x == b->anchor_x && a->anchor_y == b->anchor_y;
}

/* The flags and the anchor of a run whose position is already known. */
void serialize_entity_rope(BitStream *bits, EntityState *now, const EntityState *old);
/* The list's length, and its runs from number `kept` on. */
void serialize_newcomers(BitStream *bits, EntityList *entities, uint32_t kept);

/* Runs that keep the baseline's order, ahead of any newcomers, cost least. The baseline is `age`
 * ticks old, and is empty when there is none. Returns the size, or 0 if it does not fit. */
size_t snapshot_delta_encode(EntityList *entities, const EntityList *baseline, uint32_t age,
                             uint8_t *out, size_t size);
bool snapshot_delta_decode(EntityList *entities, const EntityList *baseline, uint32_t age,
                           ByteSpan bytes);
