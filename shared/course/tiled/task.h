/* Makes a crane's task of a map's boom, boxes, cells and ship, and of its properties. */
#pragma once

#include "shared/course/course.h"
#include "shared/course/tiled/outline.h"

typedef enum { TASK_BOOM, TASK_BOX, TASK_CELL, TASK_SHIP } TaskPart;

typedef struct {
    Bounds bounds;
    double id, order;
} TaskObject;

typedef struct {
    TaskObject items[TASK_BOXES_MAX];
    uint32_t count;
} TaskObjects;

/* Start one with tiled_task_begin. */
typedef struct {
    CraneTask task;
    TaskObjects boxes, cells;
    bool has_boom;
    uint32_t given; /* bit n: a ship has given task_settings[n] */
} TiledTask;

TiledTask tiled_task_begin(void);
/* Of a ship it takes only the properties: the caller adds its shape. */
bool tiled_task_add(TiledTask *draft, TaskPart part, const json_t *object, const Outline *outline,
                    Error *error);
/* Fills the task of a level that has its geometry, and checks it. An error names the object. */
bool tiled_task_finish(TiledTask *draft, const json_t *map, Course *course, Error *error);

/* Whether a task's map can have this property, beside the tuning's. */
bool tiled_is_task_property(const char *name);
