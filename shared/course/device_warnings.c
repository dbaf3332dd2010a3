#include "shared/course/device_warnings.h"

#include "shared/sim/race/prop_motion.h"

#include <string.h>

static int count_on_channel(const DeviceBuilder *builder, DeviceKind kind, const char *channel)
{
    int count = 0;
    for (int i = 0; i < builder->count; i++)
        count +=
            builder->drafts[i].kind == kind && strcmp(builder->drafts[i].channel, channel) == 0;
    return count;
}

static bool works_moving_part(const DeviceDraft *draft, const MovingParts *parts)
{
    return device_drives(draft->kind) &&
           memchr(parts->drives, draft->channel_number, parts->drive_count) != NULL;
}

/* What its channel lacks, or NULL. */
static const char *missing_partner(const DeviceBuilder *builder, const DeviceDraft *draft)
{
    const char *channel = draft->channel;
    switch (draft->kind) {
    case DEVICE_PLATE:
    case DEVICE_SWITCH:
        return count_on_channel(builder, DEVICE_DOOR, channel) > 0 ? NULL : "door";
    case DEVICE_DOOR:
        return count_on_channel(builder, DEVICE_PLATE, channel) > 0 ||
                       count_on_channel(builder, DEVICE_SWITCH, channel) > 0
                   ? NULL
                   : "plate or switch";
    case DEVICE_PORTAL:
        return count_on_channel(builder, DEVICE_PORTAL, channel) > 1 ? NULL : "other portal";
    default:
        return NULL;
    }
}

static void check_channel(const DeviceBuilder *builder, const DeviceDraft *draft,
                          Warnings *warnings)
{
    const char *missing = missing_partner(builder, draft);
    if (missing)
        warnings_add(warnings,
                     "object %.0f (%s): no %s has its channel, \"%s\": give both the same "
                     "property \"channel\"",
                     draft->id, device_kinds[draft->kind].name, missing, draft->channel);
    if (draft->kind == DEVICE_PORTAL &&
        count_on_channel(builder, DEVICE_PORTAL, draft->channel) > 2)
        warnings_add(warnings,
                     "object %.0f (portal): more than two portals have its channel, \"%s\", so "
                     "none works: give each pair a channel of its own",
                     draft->id, draft->channel);
}

static double mass_of_all(const Level *level)
{
    double mass = level_seats(level);
    for (int i = 0; i < level->layout.prop_count; i++)
        mass += prop_mass(level->layout.props[i].kind, &level->tuning.props);
    return mass;
}

static void check_parameters(const DeviceDraft *draft, const Level *level, Warnings *warnings)
{
    const double *parameters = draft->parameters;
    if (parameters[PARAMETER_WEIGHT] > mass_of_all(level) + 1.0 / GRID_STEPS)
        warnings_add(warnings,
                     "object %.0f (plate): it needs a weight of %g, and all the racers and "
                     "props together weigh %g",
                     draft->id, parameters[PARAMETER_WEIGHT], mass_of_all(level));
    if (parameters[PARAMETER_SPEED] > level->tuning.speed_cap)
        warnings_add(warnings,
                     "object %.0f (%s): its speed is %g, and nothing goes faster than %g: raise "
                     "the map's speed_cap",
                     draft->id, device_kinds[draft->kind].name, parameters[PARAMETER_SPEED],
                     level->tuning.speed_cap);
    if (draft->kind == DEVICE_ZONE && draft->settings.count == 0)
        warnings_add(warnings,
                     "object %.0f (zone): it changes nothing: give it a tuning key as a property, "
                     "such as gravity",
                     draft->id);
}

static void check_way_out(const Device *portal, const Geometry *geometry, Warnings *warnings)
{
    const Vec2 centre = bounds_centre(portal->bounds);
    if (!geometry_is_clear(geometry, ROLES_BLOCKING, centre, 0.9 * RACER_RADIUS))
        warnings_add(warnings,
                     "the portal at x = %.1f, y = %.1f: no racer fits in its middle, so none can "
                     "come out of it",
                     centre.x, centre.y);
}

void devices_warn(const DeviceBuilder *builder, const Level *level, Warnings *warnings)
{
    for (int i = 0; i < builder->count; i++) {
        if (!works_moving_part(&builder->drafts[i], &level->moving))
            check_channel(builder, &builder->drafts[i], warnings);
        check_parameters(&builder->drafts[i], level, warnings);
    }
    for (int i = 0; i < level->devices.count; i++)
        if (level->devices.items[i].kind == DEVICE_PORTAL)
            check_way_out(&level->devices.items[i], &level->geometry, warnings);
}
