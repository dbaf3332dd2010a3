/* The other runs in a snapshot: quantised, and coded against a crowd that the client already has.
 */
#pragma once

#include "protocol/bits.h"
#include "protocol/limits.h"
#include "shared/sim/game.h"

enum { POSITION_STEPS = 32 }; /* per unit */

enum {
    SIGHTING_ATTACHED = 1 << 0,
    SIGHTING_FACING_LEFT = 1 << 1,
    SIGHTING_JUMPS_SHIFT = 2, /* the rest is Pose.jumps, modulo 8 */
    SIGHTING_FLAG_BITS = 5,
};

typedef struct {
    int32_t x, y;
    int32_t anchor_x, anchor_y; /* 0 unless attached */
    uint16_t slot;
    uint8_t flags;
} Sighting;

typedef struct {
    uint32_t count;
    Sighting runs[OTHERS_MAX];
} Crowd;

Sighting sighting_of(uint16_t slot, const Pose *pose);
Pose sighting_pose(const Sighting *sighting);

/* Runs that keep the baseline's order, ahead of any newcomers, cost least. The baseline is `age`
 * ticks old, and is empty when there is none. Returns the size, or 0 if it does not fit. */
size_t crowd_encode(Crowd *crowd, const Crowd *baseline, uint32_t age, uint8_t *out, size_t size);
bool crowd_decode(Crowd *crowd, const Crowd *baseline, uint32_t age, Blob bytes);
