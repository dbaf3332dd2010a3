/* The measures of a task's site that its scenery and its camera are fitted to. */
#pragma once

#include "shared/course/look.h"
#include "shared/sim/level.h"

#define WATERLINE_Y (-2.2) /* on the quay */

typedef struct {
    Bounds work;  /* holds the boom, the boxes and the cells */
    double scale; /* of the crane's height: 1 on the quay */
    double waterline;
    double bottom;              /* of the lowest solid */
    double left_leg, right_leg; /* where the gantry stands */
    bool has_hull;
    Bounds hull; /* at rest */
} SiteLayout;

/* `look` may be NULL. */
SiteLayout site_layout(const Level *level, const Look *look);

/* Whether a shape is aboard, and made of nothing else than hull. */
bool site_layout_is_hull(const Shape *shape, const Look *look);
