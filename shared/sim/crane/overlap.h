/* Tests a level rectangle against a drawn task's solids, boxes and keep-out zones. */
#pragma once

#include "shared/sim/crane/site.h"

/* How far the spreader reaches above crane_load. */
#define SPREADER_HEIGHT 0.45

typedef struct {
    double depth; /* in the solid or box that it is deepest in; 0 if it is clear, or only touches */
    Vec2 normal;  /* the shortest way out of that */
    bool aboard;  /* that is on the ship */
    bool in_zone;
} Overlap;

/* The spreader, with the box that it carries, when crane_load is at `load`. */
Bounds overlap_load_bounds(const Crane *crane, const Level *level, Vec2 load);

/* With the boxes where `crane` has them, and the ship as it lies `seconds` into the run. */
Overlap overlap_find(const Crane *crane, const Level *level, double seconds, Bounds area);

/* With one shape that is at rest. */
Overlap overlap_of_shape(const Shape *shape, Bounds area);
