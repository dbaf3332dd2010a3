/* The numbers of a drawn task that its map sets by name. The table drives the importer, the level's
 * bytes and their checks. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/crane/task.h"

#include <stddef.h>

typedef struct {
    const char *name;
    size_t offset;   /* of its double in CraneTask */
    double standard; /* below `min` for one that the importer works out from the drawing */
    double min, max;
    bool of_ship; /* a property of a `ship` object, and not of the map */
} TaskSetting;

/* In the order of their names. Ends with a row whose name is NULL. */
extern const TaskSetting task_settings[];

/* A drawn task with every setting at its standard, and no boom or boxes. */
CraneTask task_blank(void);
/* NULL if there is none. */
const TaskSetting *task_setting_find(const char *name);
double task_setting_get(const CraneTask *task, const TaskSetting *setting);
/* Fails, naming the setting, outside its range. */
bool task_setting_check(const TaskSetting *setting, double value, Error *error);
bool task_setting_set(CraneTask *task, const TaskSetting *setting, double value, Error *error);

/* Adds a box after the others, and narrows the spreader to fit it. There must be room for it. */
void task_add_box(CraneTask *task, TaskBox box);
