/* Gathers a map's objects, each by its role, into a race's level or a crane's task. */
#pragma once

#include "shared/course/device_builder.h"
#include "shared/course/layout_builder.h"
#include "shared/course/tiled/moving.h"
#include "shared/course/tiled/roles.h"

typedef struct {
    Course *course;
    GeometryBuilder *builder;
    LayoutBuilder layout;
    DeviceBuilder devices;
    TiledMoving moving;
    TiledTask *task; /* NULL in a race */
    Vec2 start;
    const json_t *start_source, *last_checkpoint; /* objects, or tile layers */
    size_t checkpoints, unordered_checkpoints;
} LevelDraft;

typedef struct {
    const json_t *json; /* the object, or the tile or layer that cells take properties from */
    const TiledPart *part;
    Outline outline;
    double id;
} DraftObject;

/* `task` is NULL for a race. Call level_draft_clear afterwards, whatever the outcome. */
void level_draft_begin(LevelDraft *draft, const json_t *map, TiledTask *task, Course *course);
bool level_draft_add(LevelDraft *draft, const DraftObject *object, Error *error);
/* For a shape or an anchor of a race that has a path or a spin. */
bool level_draft_add_moving(LevelDraft *draft, const DraftObject *object, const TiledFrame *frame,
                            Error *error);
/* Fills the course's level. A race must have its `start_source` by now. */
bool level_draft_finish(LevelDraft *draft, const json_t *map, Error *error);
void level_draft_clear(LevelDraft *draft);
