#include "shared/course/tiled/devices.h"

#include "shared/base/text.h"
#include "shared/course/tiled/json.h"

static const double point_switch_radius = 0.6;

static bool add_piece(void *builder, const Vec2 *corners, size_t count, Error *error)
{
    return device_builder_add_shape(builder, corners, count, error);
}

const char *tiled_channel(const json_t *object, char digits[CHANNEL_NAME_SIZE])
{
    const json_t *channel = tiled_property(object, "channel");
    if (!json_is_number(channel))
        return channel ? json_string_value(channel) : "";
    text_format(digits, CHANNEL_NAME_SIZE, "%.15g", json_number_value(channel));
    return digits;
}

static bool read_settings(const json_t *object, DeviceBuilder *builder, Error *error)
{
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        double value = 0;
        if (key->game == GAME_RACE && tiled_property(object, key->name) &&
            (!tiled_property_number(object, key->name, &value, error) ||
             !device_builder_tune(builder, key->name, value, error)))
            return false;
    }
    return true;
}

bool tiled_device_read(const json_t *object, DeviceKind kind, const Outline *outline,
                       DeviceBuilder *builder, Warnings *warnings, Error *error)
{
    const DeviceKindInfo *info = &device_kinds[kind];
    const double id = tiled_number_in(object, "id");
    if (outline->kind == OUTLINE_POINT && kind != DEVICE_SWITCH)
        return error_set(error, "a %s cannot be a point: draw a rectangle", info->name);
    char digits[CHANNEL_NAME_SIZE];
    const char *channel = tiled_channel(object, digits);
    if (!channel)
        return error_set(error, "its \"channel\" must be a string or an int");
    if (!device_builder_add(builder, kind, channel, id, error) ||
        (kind == DEVICE_ZONE && !read_settings(object, builder, error)))
        return false;
    for (DeviceParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        const char *name = device_parameters[parameter].name;
        double value = info->defaults[parameter];
        if (value == 0 && !tiled_property(object, name))
            continue;
        if (!(info->parameters >> parameter & 1))
            warnings_add(warnings, "object %.0f: the property \"%s\" does nothing on a %s", id,
                         name, info->name);
        else if (!tiled_property_number(object, name, &value, error) ||
                 !device_builder_set(builder, parameter, value, error))
            return false;
    }
    return outline_split(outline, point_switch_radius, &(PieceSink){add_piece, builder}, error);
}
