/* Gathers moving parts into a level. As with shapes, the result depends on what was drawn, not on
 * the order that it was saved in. */
#pragma once

#include "shared/base/warnings.h"
#include "shared/course/geometry_builder.h"
#include "shared/sim/level.h"

enum { NO_CHANNEL = -1, PERIOD_MAX = 600, SPIN_MAX = 3600 };

typedef struct {
    PartMotion motion;
    Role role;
    int channel; /* of the level's devices, or NO_CHANNEL; it may be set until the finish */
    double id;   /* the number of the map's object, for messages */
    GeometryBuilder *shapes;
} MovingDraft;

/* All zero is empty. */
typedef struct {
    MovingDraft *drafts;
    uint8_t count;
} MovingBuilder;

void moving_builder_clear(MovingBuilder *builder);

/* Begins a part, which needs at least one shape. */
bool moving_builder_add(MovingBuilder *builder, Role role, const PartMotion *motion, int channel,
                        double id, Error *error);
/* The convex hull of 1 to SHAPE_CORNERS_MAX points, for the latest part. */
bool moving_builder_add_shape(MovingBuilder *builder, const Vec2 *points, size_t count,
                              Error *error);

/* Call it once the level has its geometry, whose bounds it widens, and its devices. Whatever the
 * outcome, release the level's parts with moving_parts_destroy. */
bool moving_builder_finish(MovingBuilder *builder, Level *level, Error *error);
void moving_parts_destroy(MovingParts *parts);

/* Warns of parts that pass through a place where racers spawn. */
void moving_parts_warn(const Level *level, Warnings *warnings);
