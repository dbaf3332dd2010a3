#include "shared/course/device_builder.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/course/range.h"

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
        return error_set(error, "a course can have at most %d devices: remove some", DEVICES_MAX);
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
    while (parameter == PARAMETER_DIRECTION && value >= -360 && value < 0.5 / GRID_STEPS)
        value = min_real(value + 360, 360);
    if (!range_check(info->name, value, (Range){0, info->max, info->whole}, error))
        return false;
    draft->parameters[parameter] = grid_snap(value);
    return true;
}

/* The others shape a run's state, or belong to props, ropes or a whole team. */
static bool can_vary_by_place(const TuningKey *key)
{
    static const char *const names[] = {
        "gravity",      "air_control",  "max_air_speed", "reel_speed",    "release_boost",
        "release_bump", "boost_angle",  "swing_gain",    "retract",       "tangent_steering",
        "run_speed",    "ground_accel", "ground_drag",   "jump_speed",    "coyote_time",
        "hook_range",   "shot_impulse", "shot_cooldown", "dash_distance", "dash_speed",
        "wall_slide",   "wall_crawl",   "wall_kick",     "crawl_time",    "crawl_refill"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(names[i], key->name) == 0)
            return true;
    return false;
}

bool device_builder_tune(DeviceBuilder *builder, const char *name, double value, Error *error)
{
    ZoneSettings *settings = &builder->drafts[builder->count - 1].settings;
    const TuningKey *key = tuning_find(GAME_RACE, name);
    if (!key || !can_vary_by_place(key))
        return error_set(error, "a zone cannot set \"%s\": set it on the map", name);
    if (!range_check(name, value, (Range){key->min, key->max, key->whole}, error))
        return false;
    if (settings->count == ZONE_SETTINGS_MAX)
        return error_set(error, "a zone can set at most %d keys", ZONE_SETTINGS_MAX);
    int place = settings->count++;
    for (; place > 0 && strcmp(settings->keys[place - 1]->name, name) > 0; place--) {
        settings->keys[place] = settings->keys[place - 1];
        settings->values[place] = settings->values[place - 1];
    }
    settings->keys[place] = key;
    settings->values[place] = value == 0 ? 0 : value; /* -0 has no bytes of its own */
    return place == 0 || settings->keys[place - 1] != key ||
           error_set(error, "it sets %s twice", name);
}

bool device_builder_add_shape(DeviceBuilder *builder, const Vec2 *points, size_t count,
                              Error *error)
{
    const DeviceDraft *draft = &builder->drafts[builder->count - 1];
    if (++builder->shape_count > DEVICE_SHAPES_MAX)
        return error_set(error, "devices can have at most %d convex shapes in all: simplify them",
                         DEVICE_SHAPES_MAX);
    return geometry_builder_add(draft->shapes, device_kinds[draft->kind].role, 0, points, count,
                                error);
}

static int compare_shapes(const Shape *a, const Shape *b)
{
    int order = 0;
    for (uint32_t i = 0; order == 0 && i < a->corner_count && i < b->corner_count; i++)
        order = point_compare(a->corners[i].pos, b->corners[i].pos);
    return order != 0 ? order : (int)a->corner_count - (int)b->corner_count;
}

static int compare_settings(const ZoneSettings *a, const ZoneSettings *b)
{
    int order = a->count - b->count;
    for (int i = 0; order == 0 && i < a->count; i++)
        order = a->keys[i] != b->keys[i] ? strcmp(a->keys[i]->name, b->keys[i]->name)
                                         : COMPARE(a->values[i], b->values[i]);
    return order;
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
        order = COMPARE(a->parameters[i], b->parameters[i]);
    if (order == 0)
        order = compare_settings(&a->settings, &b->settings);
    return order != 0 ? order : a->channel - b->channel;
}

/* In the order in which they first appear. */
static void number_channels(DeviceBuilder *builder, Device *devices)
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
        builder->drafts[devices[i].channel].channel_number = channel;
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
        *device = (Device){.kind = draft->kind, .channel = i, .settings = draft->settings};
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
