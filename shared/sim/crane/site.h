/* What stands on a task's site at one moment of a run: its solids, its keep-out zones and its
 * boxes. The load is a level rectangle that hangs below crane_load. The rope touches nothing. */
#pragma once

#include "shared/sim/crane/crane_state.h"

enum { SITE_OBSTACLES_MAX = TASK_SHAPES_MAX + TASK_BOXES_MAX };

typedef struct {
    const Shape *items; /* convex; each is ROLE_SHORE, ROLE_ABOARD or ROLE_KEEP_OUT */
    uint32_t count;
} SiteShapes;

/* The task's solids and keep-out zones, with the ship at rest. */
SiteShapes site_shapes(const Level *level);
/* Holds the boom, the boxes and the cells, and what stands between them. */
Bounds site_bounds(const Level *level);

/* Where box number `box` (from 0) stands now: at its start or in its cell. NULL while it is
 * carried, and on the quay until it is brought. */
const BoxPlace *site_box_place(const Crane *crane, const Level *level, uint32_t box);

/* For planning: the bounds of all that the load must now keep out of, which is the solids, the
 * zones and the standing boxes. Those aboard cover the ship's whole motion. Returns their count. */
uint32_t site_obstacles(const Crane *crane, const Level *level, Bounds out[SITE_OBSTACLES_MAX]);

/* The highest top under the load, with its middle anywhere in x0..x1. Keep-out zones count, and
 * what is wholly above the load's reach does not. */
double crane_surface(const Crane *crane, const Level *level, double x0, double x1);
