/* Levels drawn in code. A shape or a tuning value that is refused ends the program. Needs no Check,
 * so that the determinism program can use it on any processor. */
#pragma once

#include "shared/course/device_builder.h"
#include "shared/course/geometry_builder.h"
#include "shared/course/layout_builder.h"
#include "shared/course/moving_builder.h"
#include "shared/sim/level.h"

/* Start one with geometry_builder_create. */
typedef GeometryBuilder Sketch;

void sketch_polygon(Sketch *sketch, Role role, const Vec2 *points, size_t count);
void sketch_anchor(Sketch *sketch, Vec2 pos);
/* In these two, a box of no width or no height is a line. */
void sketch_box(Sketch *sketch, Role role, Bounds box);
void sketch_checkpoint(Sketch *sketch, double order, Bounds box);
void sketch_turned_box(Sketch *sketch, Role role, Vec2 centre, Vec2 size, double degrees);

/* Uses up the sketch. Release the result with level_destroy. */
Level sketch_finish(Sketch *sketch, Kit kit, Vec2 start);
/* Gives the level these props and ties. It sorts the props: by kind, then x, then y. */
void level_furnish(Level *level, const PropDraft *props, size_t prop_count, const TieDraft *ties,
                   size_t tie_count);

typedef struct {
    DeviceKind kind;
    const char *channel;
    Bounds box;
    double parameters[PARAMETER_COUNT];
} DeviceSketch;

/* Gives the level these devices. It sorts them: by kind, then x, then y. */
void level_equip(Level *level, const DeviceSketch *devices, size_t count);
/* Gives the level's only zone one more setting. Call it in the order of the keys' names. */
void level_tune_zone(Level *level, const char *key, double value);

typedef struct {
    Role role;
    Bounds box; /* of no size, for an anchor */
    PartMotion motion;
    bool driven; /* by the channel of the level's first device */
} MovingSketch;

/* Gives the level these moving parts, after any devices. It sorts them: by role, then x, then y. */
void level_animate(Level *level, const MovingSketch *parts, size_t count);
void level_tune(Level *level, const char *key, double value);
void level_destroy(Level *level);
