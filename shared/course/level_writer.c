#include "shared/course/level_writer.h"

#include "shared/base/memory.h"
#include "shared/course/geometry_builder.h"
#include "shared/course/task_settings.h"
#include "shared/sim/state_stream.h"

#include <string.h>

typedef void SectionWriter(StateStream *stream, const Level *level);

static void write_count(StateStream *stream, size_t value)
{
    uint32_t count = (uint32_t)value;
    stream_count(stream, &count, UINT32_MAX);
}

static void write_offset(StateStream *stream, double units)
{
    const size_t steps = (size_t)(fabs(units) * GRID_STEPS);
    write_count(stream, units < 0 ? 2 * steps - 1 : 2 * steps);
}

/* As the way from `previous`, which it then replaces. */
static void write_point(StateStream *stream, Vec2 point, Vec2 *previous)
{
    write_offset(stream, point.x - previous->x);
    write_offset(stream, point.y - previous->y);
    *previous = point;
}

static void write_setting(StateStream *stream, const char *name, double value)
{
    write_count(stream, strlen(name));
    for (; *name; name++)
        stream_byte(stream, &(uint8_t){(uint8_t)*name}, UINT8_MAX);
    stream_real(stream, &value);
}

/* The next key that the level changes. By name, so that the table's rows can be added to and
 * reordered freely. */
static const TuningKey *changed_after(const Level *level, const Tuning *preset, const char *name)
{
    const TuningKey *next = NULL;
    for (const TuningKey *key = tuning_keys; key->name; key++)
        if (key->game == kit_game(level->kit) &&
            tuning_get(&level->tuning, key) != tuning_get(preset, key) &&
            strcmp(key->name, name) > 0 && (!next || strcmp(key->name, next->name) < 0))
            next = key;
    return next;
}

static void write_tuning(StateStream *stream, const Level *level)
{
    const Tuning preset = tuning_for_kit(level->kit, level->ruleset);
    for (const TuningKey *key = changed_after(level, &preset, ""); key;
         key = changed_after(level, &preset, key->name))
        write_setting(stream, key->name, tuning_get(&level->tuning, key));
}

static void write_corners(StateStream *stream, const Shape *shape, Vec2 *previous)
{
    write_count(stream, shape->corner_count);
    for (uint32_t corner = 0; corner < shape->corner_count; corner++)
        write_point(stream, shape->corners[corner].pos, previous);
}

/* The shapes of a device or a moving part. */
static void write_own_shapes(StateStream *stream, const Geometry *own, Vec2 *previous)
{
    write_count(stream, own->shape_count);
    for (uint32_t i = 0; i < own->shape_count; i++)
        write_corners(stream, &own->shapes[i], previous);
}

static void write_shapes(StateStream *stream, const Level *level)
{
    Vec2 previous = {0, 0};
    for (uint32_t i = 0; i < level->geometry.shape_count; i++) {
        const Shape *shape = &level->geometry.shapes[i];
        write_count(stream, shape->role);
        write_count(stream, shape->gate);
        write_corners(stream, shape, &previous);
    }
}

static void write_props(StateStream *stream, const Level *level)
{
    Vec2 previous = {0, 0};
    for (size_t i = 0; i < level->layout.prop_count; i++) {
        const PropDef *prop = &level->layout.props[i];
        write_count(stream, prop->kind);
        write_count(stream, (size_t)(prop->radius * GRID_STEPS));
        write_point(stream, prop->pos, &previous);
    }
}

static void write_ties(StateStream *stream, const Level *level)
{
    Vec2 previous = {0, 0};
    for (size_t i = 0; i < level->layout.tie_count; i++) {
        const Tie *tie = &level->layout.ties[i];
        write_count(stream, (size_t)((double)tie->length * GRID_STEPS));
        write_count(stream, tie->from);
        write_count(stream, tie->to == NO_PROP ? 0 : tie->to + 1U);
        if (tie->to == NO_PROP)
            write_point(stream, (Vec2){tie->x, tie->y}, &previous);
    }
}

static void write_ruleset(StateStream *stream, const Level *level)
{
    if (level->ruleset != RULESET_1)
        write_count(stream, level->ruleset);
}

static void write_parameters(StateStream *stream, const Device *device)
{
    size_t count = 0;
    for (size_t i = 0; i < PARAMETER_COUNT; i++)
        count += device->parameters[i] != 0;
    write_count(stream, count);
    for (size_t i = 0; i < PARAMETER_COUNT; i++)
        if (device->parameters[i] != 0) {
            write_count(stream, i);
            write_count(stream, (size_t)(device->parameters[i] * GRID_STEPS));
        }
}

static void write_zone_settings(StateStream *stream, const ZoneSettings *settings)
{
    write_count(stream, settings->count);
    for (int i = 0; i < settings->count; i++)
        write_setting(stream, settings->keys[i]->name, settings->values[i]);
}

static void write_devices(StateStream *stream, const Level *level)
{
    Vec2 previous = {0, 0};
    for (size_t i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        write_count(stream, device->kind);
        write_count(stream, device->channel);
        write_parameters(stream, device);
        if (device->kind == DEVICE_ZONE)
            write_zone_settings(stream, &device->settings);
        write_own_shapes(stream, &device->geometry, &previous);
    }
}

static void write_motion(StateStream *stream, const PartMotion *motion)
{
    write_count(stream, (size_t)(motion->phase * GRID_STEPS));
    write_count(stream, (size_t)(motion->period * GRID_STEPS));
    write_count(stream, motion->loops);
    write_count(stream, motion->point_count);
    for (int i = 0; i < motion->point_count; i++)
        write_point(stream, motion->path[i], &(Vec2){0, 0});
    write_offset(stream, motion->spin);
    write_point(stream, motion->pivot, &(Vec2){0, 0});
}

static void write_moving(StateStream *stream, const Level *level)
{
    Vec2 previous = {0, 0};
    for (size_t i = 0; i < level->moving.count; i++) {
        const MovingPart *part = &level->moving.items[i];
        write_count(stream, moving_part_role(part));
        write_count(stream, part->clock == 0 ? 0 : level->moving.drives[part->clock - 1] + 1U);
        write_motion(stream, &part->motion);
        write_own_shapes(stream, &part->geometry, &previous);
    }
}

static void write_task_settings(StateStream *stream, const CraneTask *task)
{
    size_t count = 0;
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        count += task_setting_get(task, setting) != setting->standard;
    write_count(stream, count);
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        if (task_setting_get(task, setting) != setting->standard)
            write_setting(stream, setting->name, task_setting_get(task, setting));
}

static void write_task(StateStream *stream, const Level *level)
{
    const CraneTask *task = &level->task;
    if (!task->drawn)
        return;
    Vec2 previous = {0, 0};
    write_point(stream, (Vec2){task->boom.min_x, task->boom.y}, &previous);
    write_point(stream, (Vec2){task->boom.max_x, task->boom.y}, &previous);
    write_point(stream, task->ship.pivot, &previous);
    write_count(stream, task->calm_boxes);
    write_task_settings(stream, task);
    write_count(stream, task->box_count);
    for (const TaskBox *box = task->boxes; box < task->boxes + task->box_count; box++) {
        write_point(stream, box->size, &(Vec2){0, 0});
        write_point(stream, box->start.base, &previous);
        write_count(stream, box->start.aboard);
        write_point(stream, box->cell.base, &previous);
        write_count(stream, box->cell.aboard);
    }
}

static size_t measure(SectionWriter *write, const Level *level)
{
    StateStream counter = stream_writer(NULL, SIZE_MAX);
    write(&counter, level);
    return counter.used;
}

static void write_section(StateStream *stream, SectionTag tag, SectionWriter *write,
                          const Level *level)
{
    const size_t size = measure(write, level);
    if (size == 0)
        return;
    write_count(stream, tag);
    write_count(stream, size);
    write(stream, level);
}

static void write_level(StateStream *stream, const Level *level)
{
    write_count(stream, LEVEL_FORMAT);
    write_count(stream, level->kit);
    write_point(stream, level->geometry.start, &(Vec2){0, 0});
    write_section(stream, SECTION_TUNING, write_tuning, level);
    write_section(stream, SECTION_SHAPES, write_shapes, level);
    write_section(stream, SECTION_PROPS, write_props, level);
    write_section(stream, SECTION_TIES, write_ties, level);
    write_section(stream, SECTION_RULESET, write_ruleset, level);
    write_section(stream, SECTION_DEVICES, write_devices, level);
    write_section(stream, SECTION_MOVING, write_moving, level);
    write_section(stream, SECTION_TASK, write_task, level);
}

uint8_t *level_bytes_write(const Level *level, size_t *size)
{
    *size = measure(write_level, level);
    uint8_t *bytes = allocate(*size, 1);
    StateStream writer = stream_writer(bytes, *size);
    write_level(&writer, level);
    return bytes;
}
