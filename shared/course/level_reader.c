#include "shared/course/level_reader.h"

#include "shared/base/memory.h"
#include "shared/course/device_builder.h"
#include "shared/course/geometry_builder.h"
#include "shared/course/layout_builder.h"
#include "shared/course/level_writer.h"
#include "shared/course/moving_builder.h"
#include "shared/course/task_settings.h"
#include "shared/course/tick_cost.h"
#include "shared/sim/state_stream.h"

#include <stdlib.h>
#include <string.h>

enum { KEY_NAME_MAX = 40 };

typedef struct {
    Course *course;
    GeometryBuilder *builder;
    DeviceBuilder devices;
    MovingBuilder moving;
    StateStream section;
    Vec2 previous; /* the section's last point */
} Reader;

/* Reads one item of a section. The caller checks whether the bytes ran out. */
typedef bool ItemReader(Reader *reader, Error *error);

static uint32_t read_count(StateStream *stream, uint32_t max)
{
    uint32_t count = 0;
    stream_count(stream, &count, max);
    return count;
}

static double read_offset(StateStream *stream)
{
    const uint32_t zigzag = read_count(stream, UINT32_MAX);
    const double steps = zigzag >> 1;
    return (zigzag & 1 ? -1 - steps : steps) / GRID_STEPS;
}

static Vec2 read_point(StateStream *stream, Vec2 *previous)
{
    previous->x += read_offset(stream);
    previous->y += read_offset(stream);
    return *previous;
}

typedef struct {
    char name[KEY_NAME_MAX + 1];
    double value;
} Setting;

static Setting read_setting(StateStream *stream)
{
    Setting setting = {0};
    const uint32_t length = read_count(stream, KEY_NAME_MAX);
    for (uint32_t i = 0; i < length; i++)
        stream_byte(stream, (uint8_t *)&setting.name[i], UINT8_MAX);
    stream_real(stream, &setting.value);
    return setting;
}

static bool read_tuning(Reader *reader, Error *error)
{
    const Setting setting = read_setting(&reader->section);
    return reader->section.failed ||
           course_tune(reader->course, setting.name, setting.value, error);
}

/* Returns how many it stored: at least one, unless the section has failed. */
static uint32_t read_corners(Reader *reader, uint32_t max, Vec2 *points)
{
    const uint32_t count = read_count(&reader->section, max);
    for (uint32_t i = 0; i < count; i++)
        points[i] = read_point(&reader->section, &reader->previous);
    reader->section.failed |= count == 0;
    return count;
}

static bool read_shape(Reader *reader, Error *error)
{
    StateStream *stream = &reader->section;
    const Role role = (Role)read_count(stream, ROLE_COUNT - 1);
    const uint32_t gate = read_count(stream, CHECKPOINTS_MAX);
    Vec2 points[SHAPE_CORNERS_MAX];
    const uint32_t count =
        read_corners(reader, role == ROLE_ANCHOR ? 1 : SHAPE_CORNERS_MAX, points);
    return stream->failed ||
           geometry_builder_add(reader->builder, role, gate, points, count, error);
}

static bool read_prop(Reader *reader, Error *error)
{
    PropLayout *layout = &reader->course->level.layout;
    if (layout->prop_count == PROPS_MAX)
        return error_set(error, "it has more than %d props", PROPS_MAX);
    PropDef *prop = &layout->props[layout->prop_count++];
    prop->kind = (PropKind)read_count(&reader->section, PROP_KIND_COUNT - 1);
    prop->radius = (double)read_count(&reader->section, UINT32_MAX) / GRID_STEPS;
    prop->pos = read_point(&reader->section, &reader->previous);
    return geometry_snap(&prop->pos, error);
}

static bool read_tie(Reader *reader, Error *error)
{
    PropLayout *layout = &reader->course->level.layout;
    if (layout->tie_count == TIES_MAX)
        return error_set(error, "it has more than %d ties", TIES_MAX);
    Tie *tie = &layout->ties[layout->tie_count++];
    tie->length = (float)((double)read_count(&reader->section, UINT32_MAX) / GRID_STEPS);
    tie->from = (PropIndex)read_count(&reader->section, PROPS_MAX - 1);
    const uint32_t to = read_count(&reader->section, PROPS_MAX);
    tie->to = (PropIndex)(to == 0 ? NO_PROP : to - 1);
    if (to != 0)
        return true;
    Vec2 point = read_point(&reader->section, &reader->previous);
    tie->x = (float)point.x;
    tie->y = (float)point.y;
    return geometry_snap(&point, error);
}

static bool refuse_damage(Error *error)
{
    return error_set_code(error, ERROR_INVALID, "it is damaged, or cut short");
}

static bool refuse_as_newer(Error *error)
{
    return error_set_code(error, ERROR_UNSUPPORTED, "it needs a newer version of Hawser");
}

static bool read_parameters(Reader *reader, Error *error)
{
    StateStream *stream = &reader->section;
    for (uint32_t left = read_count(stream, UINT8_MAX); left > 0; left--) {
        const uint32_t parameter = read_count(stream, UINT8_MAX);
        const double value = (double)read_count(stream, UINT32_MAX) / GRID_STEPS;
        if (stream->failed)
            break;
        if (parameter >= PARAMETER_COUNT)
            return refuse_as_newer(error);
        if (!device_builder_set(&reader->devices, (DeviceParameter)parameter, value, error))
            return false;
    }
    return true;
}

static bool read_zone_settings(Reader *reader, Error *error)
{
    for (uint32_t left = read_count(&reader->section, ZONE_SETTINGS_MAX); left > 0; left--) {
        const Setting setting = read_setting(&reader->section);
        if (!reader->section.failed &&
            !device_builder_tune(&reader->devices, setting.name, setting.value, error))
            return false;
    }
    return true;
}

static bool read_device(Reader *reader, Error *error)
{
    StateStream *stream = &reader->section;
    if (kit_game(reader->course->level.kit) != GAME_RACE)
        return refuse_damage(error);
    const uint32_t kind = read_count(stream, UINT8_MAX);
    if (kind >= DEVICE_KIND_COUNT)
        return refuse_as_newer(error);
    char channel[CHANNEL_NAME_SIZE];
    text_format(channel, sizeof channel, "%u", read_count(stream, DEVICES_MAX - 1));
    if (!device_builder_add(&reader->devices, (DeviceKind)kind, channel, 0, error) ||
        !read_parameters(reader, error) ||
        (kind == DEVICE_ZONE && !read_zone_settings(reader, error)))
        return false;
    const uint32_t shape_count = read_count(stream, DEVICE_SHAPES_MAX);
    stream->failed |= shape_count == 0;
    for (uint32_t i = 0; i < shape_count; i++) {
        Vec2 points[SHAPE_CORNERS_MAX];
        const uint32_t count = read_corners(reader, SHAPE_CORNERS_MAX, points);
        if (!stream->failed && !device_builder_add_shape(&reader->devices, points, count, error))
            return false;
    }
    return true;
}

static void read_motion(StateStream *stream, PartMotion *motion)
{
    motion->phase = (double)read_count(stream, GRID_STEPS) / GRID_STEPS;
    motion->period = (double)read_count(stream, UINT32_MAX) / GRID_STEPS;
    motion->loops = read_count(stream, 1) != 0;
    motion->point_count = (uint8_t)read_count(stream, MOVING_PATH_MAX);
    for (int i = 0; i < motion->point_count; i++)
        motion->path[i] = read_point(stream, &(Vec2){0, 0});
    motion->spin = read_offset(stream);
    motion->pivot = read_point(stream, &(Vec2){0, 0});
}

static bool read_moving(Reader *reader, Error *error)
{
    StateStream *stream = &reader->section;
    const Role role = (Role)read_count(stream, ROLE_ANCHOR);
    const int channel = (int)read_count(stream, DEVICES_MAX) - 1;
    PartMotion motion = {0};
    read_motion(stream, &motion);
    const uint32_t shape_count = read_count(stream, MOVING_SHAPES_MAX);
    if (stream->failed || kit_game(reader->course->level.kit) != GAME_RACE)
        return refuse_damage(error);
    if (!moving_builder_add(&reader->moving, role, &motion, channel, 0, error))
        return false;
    for (uint32_t i = 0; i < shape_count; i++) {
        Vec2 points[SHAPE_CORNERS_MAX];
        const uint32_t count =
            read_corners(reader, role == ROLE_ANCHOR ? 1 : SHAPE_CORNERS_MAX, points);
        if (!stream->failed && !moving_builder_add_shape(&reader->moving, points, count, error))
            return false;
    }
    return true;
}

static bool read_task_settings(StateStream *stream, CraneTask *task, Error *error)
{
    for (uint32_t left = read_count(stream, UINT8_MAX); left > 0; left--) {
        const Setting setting = read_setting(stream);
        if (stream->failed)
            break;
        const TaskSetting *known = task_setting_find(setting.name);
        if (!known)
            return refuse_as_newer(error);
        if (!task_setting_set(task, known, setting.value, error))
            return false;
    }
    return true;
}

static Vec2 read_task_point(Reader *reader)
{
    Vec2 point = read_point(&reader->section, &reader->previous);
    reader->section.failed |= !geometry_snap(&point, &(Error){0});
    return point;
}

static BoxPlace read_place(Reader *reader)
{
    const Vec2 base = read_task_point(reader);
    return (BoxPlace){base, read_count(&reader->section, 1) != 0};
}

static bool read_task(Reader *reader, Error *error)
{
    StateStream *stream = &reader->section;
    CraneTask *task = &reader->course->level.task;
    if (kit_game(reader->course->level.kit) != GAME_CRANE || task->drawn)
        return refuse_damage(error);
    *task = task_blank();
    const Vec2 left = read_task_point(reader);
    task->boom = (Boom){left.y, left.x, read_task_point(reader).x};
    task->ship.pivot = read_task_point(reader);
    task->calm_boxes = read_count(stream, TASK_BOXES_MAX);
    if (!read_task_settings(stream, task, error))
        return false;
    for (uint32_t count = read_count(stream, TASK_BOXES_MAX); count > 0; count--) {
        TaskBox box = {.size = read_point(stream, &(Vec2){0, 0})};
        box.start = read_place(reader);
        box.cell = read_place(reader);
        task_add_box(task, box);
    }
    return true;
}

/* Returns the section's tag, or 0 if it is damaged. */
static uint32_t next_section(StateStream *stream, StateStream *section)
{
    const uint32_t tag = read_count(stream, UINT32_MAX);
    const uint32_t size = read_count(stream, UINT32_MAX);
    if (stream->failed || size > stream->size - stream->used)
        return 0;
    *section = stream_reader(stream->in + stream->used, size);
    stream->used += size;
    return tag;
}

/* Looks ahead in a copy of the stream, since the ruleset decides what earlier sections mean. */
static uint32_t find_ruleset(StateStream stream)
{
    StateStream section;
    for (uint32_t tag; (tag = next_section(&stream, &section)) != 0;)
        if (tag == SECTION_RULESET)
            return read_count(&section, UINT32_MAX);
    return RULESET_1;
}

static bool read_section(Reader *reader, StateStream *stream, Error *error)
{
    static ItemReader *const readers[] = {
        [SECTION_TUNING] = read_tuning,  [SECTION_SHAPES] = read_shape,
        [SECTION_PROPS] = read_prop,     [SECTION_TIES] = read_tie,
        [SECTION_DEVICES] = read_device, [SECTION_MOVING] = read_moving,
        [SECTION_TASK] = read_task};
    const uint32_t tag = next_section(stream, &reader->section);
    if (tag == 0)
        return refuse_damage(error);
    if (tag == SECTION_RULESET)
        return true;
    if (tag >= COUNT_OF(readers) || !readers[tag])
        return refuse_as_newer(error);
    reader->previous = (Vec2){0, 0};
    while (reader->section.used < reader->section.size && !reader->section.failed)
        if (!readers[tag](reader, error))
            return false;
    return !reader->section.failed || refuse_damage(error);
}

static bool read_level(Reader *reader, StateStream *stream, Error *error)
{
    Level *level = &reader->course->level;
    const uint32_t format = read_count(stream, UINT32_MAX);
    const uint32_t kit = read_count(stream, UINT32_MAX);
    if (format > LEVEL_FORMAT || kit >= KIT_COUNT)
        return refuse_as_newer(error);
    const Vec2 start = read_point(stream, &(Vec2){0, 0});
    const uint32_t ruleset = find_ruleset(*stream);
    if (ruleset < RULESET_1)
        return refuse_damage(error);
    if (!ruleset_check(ruleset, error))
        return false;
    *level = level_for_kit((Kit)kit, (Ruleset)ruleset);
    while (!stream->failed && stream->used < stream->size)
        if (!read_section(reader, stream, error))
            return false;
    if (stream->failed)
        return refuse_damage(error);
    return geometry_builder_finish(reader->builder, start, &level->geometry, error) &&
           device_builder_finish(&reader->devices, level, error) &&
           moving_builder_finish(&reader->moving, level, error) &&
           layout_check(&level->layout, &level->geometry, error);
}

/* Writing it again catches every non-canonical encoding: order, repeats, concave corners, spare
 * bytes. */
static bool is_canonical(const Level *level, const uint8_t *bytes, size_t size)
{
    size_t own_size = 0;
    uint8_t *own = level_bytes_write(level, &own_size);
    const bool same = own_size == size && memcmp(own, bytes, size) == 0;
    free(own);
    return same;
}

static Course *read_course(const uint8_t *bytes, size_t size, bool own, Error *error)
{
    if (size > LEVEL_BYTES_MAX) {
        error_set_code(error, ERROR_TOO_LARGE, "it is larger than the limit of %d bytes",
                       LEVEL_BYTES_MAX);
        return NULL;
    }
    Reader reader = {.course = course_create(), .builder = geometry_builder_create()};
    StateStream stream = stream_reader(bytes, size);
    const Level *level = &reader.course->level;
    const bool sound =
        read_level(&reader, &stream, error) && course_finalize(reader.course, error) &&
        (is_canonical(level, bytes, size) || refuse_damage(error)) &&
        (own ? tick_cost_check_own(level, error) : tick_cost_check(level, TICK_COST_MAX, error));
    geometry_builder_destroy(reader.builder);
    device_builder_clear(&reader.devices);
    moving_builder_clear(&reader.moving);
    if (sound)
        return reader.course;
    course_release(reader.course);
    return NULL;
}

Course *level_bytes_read(const uint8_t *bytes, size_t size, Error *error)
{
    return read_course(bytes, size, false, error);
}

Course *level_bytes_read_own(const uint8_t *bytes, size_t size, Error *error)
{
    return read_course(bytes, size, true, error);
}
