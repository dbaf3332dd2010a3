/* Checks that a drawn task is sound and within the limits: that each box can be reached and lifted
 * in its turn, and has room in its cell. Whether a way leads between the two is for
 * task_clearance.h and a pilot. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/level.h"

enum { TASK_CORNERS_MAX = 2048 }; /* with TASK_SHAPES_MAX, it bounds the cost of a tick */

#define BOX_SIZE_MIN 0.5
#define BOX_SIZE_MAX 40.0

/* The ids that a map gives each box and its cell. */
typedef struct {
    double box[TASK_BOXES_MAX], cell[TASK_BOXES_MAX];
} TaskIds;

/* Without `ids`, an error counts the boxes from 1. */
bool task_validate(const Level *level, const TaskIds *ids, Error *error);
/* Only the part of that which counts the solids and zones. */
bool task_validate_shapes(const Geometry *geometry, Error *error);

/* Whether the spreader starts clear of every solid, box and zone. */
bool task_starts_clear(const Level *level);
/* The shortest and the longest that a plumb rope is to a box at `place`, as the ship moves. */
typedef struct {
    double least, most;
} RopeReach;
RopeReach task_rope_to(const CraneTask *task, const BoxPlace *place, Vec2 size);
