/* A race's level as it is at one instant, with all its doors and moving parts in their places. */
#pragma once

#include "shared/sim/race/carrying.h"

typedef struct {
    PosedLevel posed;
    PosedParts parts;
} PresentLevel;

/* The result points into `present` and `level`. */
static inline const Geometry *present_geometry(PresentLevel *present, const Race *race,
                                               const Level *level)
{
    level = devices_pose(&present->posed, &race->devices, level);
    if (level->moving.count > 0)
        level = carrying_pose(&present->parts, &present->posed, race, level, ~(PartSet)0);
    return &level->geometry;
}
