/* A motion trail: a ring buffer of a point's positions over the last few seconds. */
#pragma once

#include "shared/sim/vec.h"

#include <stdint.h>

enum { TRAIL_POINTS = 90, TRAIL_HZ = 30 };

/* All zero is empty. */
typedef struct {
    Vec2 points[TRAIL_POINTS];
    uint32_t added;
    double waited;
} Trail;

/* `seconds` have passed since the last call. */
void trail_add(Trail *trail, Vec2 point, double seconds);
uint32_t trail_length(const Trail *trail);
/* Age 0 is the newest. */
Vec2 trail_at(const Trail *trail, uint32_t age);
