#include "shared/course/task_settings.h"

#include "shared/course/range.h"

#include <assert.h>
#include <string.h>

#define TASK(name) #name, offsetof(CraneTask, name)
#define SHIP(name) #name, offsetof(CraneTask, ship.name)

const TaskSetting task_settings[] = {
    {TASK(gust), 0, 0, 5, false},         {TASK(gust_period), 4, 0.5, 60, false},
    {SHIP(heave), 0, 0, 3, true},         {SHIP(heave_period), 8, 3, 60, true},
    {SHIP(roll), 0, 0, 8, true},          {SHIP(roll_period), 11, 3, 60, true},
    {TASK(rope_max), 0, 1, 200, false},   {TASK(rope_min), 0, 1, 200, false},
    {TASK(start_rope), 0, 1, 200, false}, {TASK(start_swing), 0, -30, 30, false},
    {TASK(wind_delay), 0, 0, 600, false}, {0},
};

static void store(CraneTask *task, const TaskSetting *setting, double value)
{
    memcpy((char *)task + setting->offset, &value, sizeof value);
}

CraneTask task_blank(void)
{
    CraneTask task = {.drawn = true};
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        store(&task, setting, setting->standard);
    return task;
}

const TaskSetting *task_setting_find(const char *name)
{
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

double task_setting_get(const CraneTask *task, const TaskSetting *setting)
{
    double value = 0;
    memcpy(&value, (const char *)task + setting->offset, sizeof value);
    return value;
}

bool task_setting_check(const TaskSetting *setting, double value, Error *error)
{
    return range_check(setting->name, value, (Range){setting->min, setting->max, false}, error);
}

bool task_setting_set(CraneTask *task, const TaskSetting *setting, double value, Error *error)
{
    if (!task_setting_check(setting, value, error))
        return false;
    store(task, setting, value == 0 ? 0 : value); /* -0 has no bytes of its own */
    return true;
}

void task_add_box(CraneTask *task, TaskBox box)
{
    assert(task->box_count < TASK_BOXES_MAX);
    if (task->box_count == 0 || box.size.x < task->spreader_width)
        task->spreader_width = box.size.x;
    task->boxes[task->box_count++] = box;
}
