#include "shared/course/device_builder.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/sim/race/prop_motion.h"

#include <stdlib.h>
#include <string.h>

void device_builder_clear(DeviceBuilder *builder)
{
    for (int i = 0; i < builder->count; i++)
        geometry_builder_destroy(builder->drafts[i].shapes);
    *builder = (DeviceBuilder){0};
}

bool device_builder_add(DeviceBuilder *builder, DeviceKind kind, const char *channel, double id,
                        Error *error)
{
    if (builder->count == DEVICES_MAX)
        return error_set(error, "a course can have at most %d plates and doors: remove some",
                         DEVICES_MAX);
    if (strlen(channel) >= CHANNEL_NAME_SIZE)
        return error_set(error, "its channel's name is longer than %d bytes: shorten it",
                         CHANNEL_NAME_SIZE - 1);
    DeviceDraft *draft = &builder->drafts[builder->count++];
    *draft = (DeviceDraft){.kind = kind, .id = id, .shapes = geometry_builder_create()};
    text_copy(draft->channel, sizeof draft->channel, channel);
    return true;
}

bool device_builder_set(DeviceBuilder *builder, DeviceParameter parameter, double value,
                        Error *error)
{
    DeviceDraft *draft = &builder->drafts[builder->count - 1];
    const DeviceParameterInfo *info = &device_parameters[parameter];
    if (!(device_kinds[draft->kind].parameters >> parameter & 1))
        return error_set(error, "a %s has no \"%s\"", device_kinds[draft->kind].name, info->name);
    if (!(value >= 0 && value <= info->max) || (info->whole && value != floor(value)))
        return error_set(error, "%s is %.10g, but must be a %snumber from 0 to %g", info->name,
                         value, info->whole ? "whole " : "", info->max);
    draft->parameters[parameter] = floor(value * GRID_STEPS + 0.5) / GRID_STEPS;
    return true;
}

bool device_builder_add_shape(DeviceBuilder *builder, const Vec2 *points, size_t count,
                              Error *error)
{
    const DeviceDraft *draft = &builder->drafts[builder->count - 1];
    if (++builder->shape_count > DEVICE_SHAPES_MAX)
        return error_set(error,
                         "plates and doors can have at most %d convex shapes in all: simplify them",
                         DEVICE_SHAPES_MAX);
    return geometry_builder_add(draft->shapes, device_kinds[draft->kind].role, 0, points, count,
                                error);
}

static bool has_on_channel(const DeviceBuilder *builder, DeviceKind kind, const char *channel)
{
    for (int i = 0; i < builder->count; i++)
        if (builder->drafts[i].kind == kind && strcmp(builder->drafts[i].channel, channel) == 0)
            return true;
    return false;
}

void device_builder_warn(const DeviceBuilder *builder, const Level *level, Warnings *warnings)
{
    double mass = level_seats(level);
    for (int i = 0; i < level->layout.prop_count; i++)
        mass += prop_mass(level->layout.props[i].kind, &level->tuning.props);
    for (const DeviceDraft *draft = builder->drafts; draft < builder->drafts + builder->count;
         draft++) {
        const DeviceKind other = draft->kind == DEVICE_DOOR ? DEVICE_PLATE : DEVICE_DOOR;
        if (!has_on_channel(builder, other, draft->channel))
            warnings_add(warnings,
                         "object %.0f (%s): no %s has its channel, \"%s\": give both the same "
                         "property \"channel\"",
                         draft->id, device_kinds[draft->kind].name, device_kinds[other].name,
                         draft->channel);
        if (draft->parameters[PARAMETER_WEIGHT] > mass + 1.0 / GRID_STEPS)
            warnings_add(warnings,
                         "object %.0f (plate): it needs a weight of %g, and all the racers and "
                         "props together weigh %g",
                         draft->id, draft->parameters[PARAMETER_WEIGHT], mass);
    }
}

static int compare_reals(double a, double b)
{
    return (a > b) - (a < b);
}

static int compare_shapes(const Shape *a, const Shape *b)
{
    int order = 0;
    for (uint32_t i = 0; order == 0 && i < a->corner_count && i < b->corner_count; i++) {
        const Vec2 p = a->corners[i].pos, q = b->corners[i].pos;
        order = p.x != q.x ? compare_reals(p.x, q.x) : compare_reals(p.y, q.y);
    }
    return order != 0 ? order : (int)a->corner_count - (int)b->corner_count;
}

/* While they are sorted, `channel` is the number of the device's draft. */
static int compare_devices(const void *left, const void *right)
{
    const Device *a = left;
    const Device *b = right;
    const uint32_t a_count = a->geometry.shape_count, b_count = b->geometry.shape_count;
    int order = (int)a->kind - (int)b->kind;
    for (uint32_t i = 0; order == 0 && i < a_count && i < b_count; i++)
        order = compare_shapes(&a->geometry.shapes[i], &b->geometry.shapes[i]);
    if (order == 0)
        order = (int)a_count - (int)b_count;
    for (int i = 0; order == 0 && i < PARAMETER_COUNT; i++)
        order = compare_reals(a->parameters[i], b->parameters[i]);
    return order != 0 ? order : a->channel - b->channel;
}

/* In the order in which they first appear. */
static void number_channels(const DeviceBuilder *builder, Device *devices)
{
    const char *names[DEVICES_MAX];
    uint8_t name_count = 0;
    for (int i = 0; i < builder->count; i++) {
        const char *name = builder->drafts[devices[i].channel].channel;
        uint8_t channel = 0;
        while (channel < name_count && strcmp(names[channel], name) != 0)
            channel++;
        if (channel == name_count)
            names[name_count++] = name;
        devices[i].channel = channel;
    }
}

bool device_builder_finish(DeviceBuilder *builder, Level *level, Error *error)
{
    if (builder->count == 0)
        return true;
    Device *devices = allocate(builder->count, sizeof *devices);
    level->devices = (DeviceList){.items = devices, .count = builder->count};
    for (uint8_t i = 0; i < builder->count; i++) {
        const DeviceDraft *draft = &builder->drafts[i];
        Device *device = &devices[i];
        *device = (Device){.kind = draft->kind, .channel = i};
        level->devices.kinds |= 1U << draft->kind;
        memcpy(device->parameters, draft->parameters, sizeof device->parameters);
        if (!geometry_builder_finish(draft->shapes, level->geometry.start, &device->geometry,
                                     error))
            return false;
        if (device->geometry.shape_count == 0)
            return error_set(error, "object %.0f (%s): it has no area: draw a rectangle", draft->id,
                             device_kinds[draft->kind].name);
        device->bounds = device->geometry.nodes[0].bounds;
        level->geometry.bounds = bounds_union(level->geometry.bounds, device->bounds);
    }
    qsort(devices, builder->count, sizeof *devices, compare_devices);
    number_channels(builder, devices);
    return true;
}

void devices_destroy(DeviceList *devices)
{
    Device *items = (Device *)devices->items;
    for (int i = 0; i < devices->count; i++)
        geometry_destroy(&items[i].geometry);
    free(items);
    *devices = (DeviceList){0};
}
