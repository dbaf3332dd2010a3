/* Reads the objects of a map that follow a path or turn. */
#pragma once

#include "shared/course/device_builder.h"
#include "shared/course/moving_builder.h"
#include "shared/course/tiled/outline.h"

/* All zero is empty. */
typedef struct {
    MovingBuilder builder;
    const json_t *objects[MOVING_PARTS_MAX]; /* of its drafts */
    double guides[2 * MOVING_PARTS_MAX];     /* ids */
    size_t guide_count;
} TiledMoving;

/* Whether the object has a path or a spin. */
bool tiled_object_moves(const json_t *object);
/* Warns of a path, a pivot or a spin that is ignored because of its type. */
void tiled_moving_warn_of_types(const json_t *object, Warnings *warnings);

/* Notes the objects that others name as their path or pivot. Such a guide takes no role from its
 * layer. */
void tiled_moving_begin(TiledMoving *moving, const json_t *map);
bool tiled_moving_is_guide(const TiledMoving *moving, const json_t *object);

/* Begins a part. Its shapes go to tiled_moving_sink. `centre` is its pivot, unless it names one. */
bool tiled_moving_read(TiledMoving *moving, const json_t *object, Role role, Vec2 centre,
                       const TiledFrame *frame, Warnings *warnings, Error *error);
PieceSink tiled_moving_sink(TiledMoving *moving);

/* Call it after device_builder_finish. */
bool tiled_moving_finish(TiledMoving *moving, const DeviceBuilder *devices, Level *level,
                         Warnings *warnings, Error *error);
