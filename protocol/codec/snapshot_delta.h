/* Delta coding of the other runs in a snapshot: they are quantised, and coded against a baseline
 * that the client already has. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "protocol/codec/limits.h"
#include "shared/sim/game.h"

enum { POSITION_STEPS = 32 }; /* per unit */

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

EntityState entity_from_pose(uint16_t slot, const Pose *pose);
Pose entity_pose(const EntityState *entity);

/* Runs that keep the baseline's order, ahead of any newcomers, cost least. The baseline is `age`
 * ticks old, and is empty when there is none. Returns the size, or 0 if it does not fit. */
size_t snapshot_delta_encode(EntityList *entities, const EntityList *baseline, uint32_t age,
                             uint8_t *out, size_t size);
bool snapshot_delta_decode(EntityList *entities, const EntityList *baseline, uint32_t age,
                           ByteSpan bytes);
