#include "shared/course/tiled/devices.h"

#include "shared/base/text.h"
#include "shared/course/tiled/json.h"

static const double point_switch_radius = 0.6;

static bool add_piece(void *builder, const Vec2 *corners, size_t count, Error *error)
{
    return device_builder_add_shape(builder, corners, count, error);
}

/* A channel is a word or a number. All devices that have none share one. */
static bool begin(const json_t *object, DeviceKind kind, double id, DeviceBuilder *builder,
                  Error *error)
{
    const json_t *channel = tiled_property(object, "channel");
    char number[CHANNEL_NAME_SIZE] = "";
    if (json_is_number(channel))
        text_format(number, sizeof number, "%.15g", json_number_value(channel));
    else if (channel && !json_is_string(channel))
        return error_set(error, "its \"channel\" must be a string or an int");
    return device_builder_add(
        builder, kind, json_is_string(channel) ? json_string_value(channel) : number, id, error);
}

static bool read_settings(const json_t *object, DeviceBuilder *builder, Error *error)
{
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        const json_t *property = tiled_property(object, key->name);
        double value = 0;
        if (property && key->game == GAME_RACE &&
            (!tiled_property_number(property, key->name, &value, error) ||
             !device_builder_tune(builder, key->name, value, error)))
            return false;
    }
    return true;
}

bool tiled_device_read(const json_t *object, DeviceKind kind, const Outline *outline,
                       DeviceBuilder *builder, Warnings *warnings, Error *error)
{
    const DeviceKindInfo *info = &device_kinds[kind];
    const double id = json_number_value(json_object_get(object, "id"));
    if (outline->kind == OUTLINE_POINT && kind != DEVICE_SWITCH)
        return error_set(error, "a %s cannot be a point: draw a rectangle", info->name);
    if (!begin(object, kind, id, builder, error) ||
        (kind == DEVICE_ZONE && !read_settings(object, builder, error)))
        return false;
    for (DeviceParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        const char *name = device_parameters[parameter].name;
        const json_t *property = tiled_property(object, name);
        double value = info->defaults[parameter];
        if (!property && value == 0)
            continue;
        if (!(info->parameters >> parameter & 1))
            warnings_add(warnings, "object %.0f: the property \"%s\" does nothing on a %s", id,
                         name, info->name);
        else if ((property && !tiled_property_number(property, name, &value, error)) ||
                 !device_builder_set(builder, parameter, value, error))
            return false;
    }
    return outline_split(outline, point_switch_radius, &(PieceSink){add_piece, builder}, error);
}
