/* Gathers devices into a level. As with shapes, the result depends on what was drawn, not on the
 * order that it was saved in, nor on what the channels were called. */
#pragma once

#include "shared/base/warnings.h"
#include "shared/course/geometry_builder.h"
#include "shared/sim/level.h"

enum { CHANNEL_NAME_SIZE = 64 };

typedef struct {
    DeviceKind kind;
    char channel[CHANNEL_NAME_SIZE];
    uint8_t channel_number; /* in the finished level */
    double id;              /* the number of the map's object, for warnings */
    double parameters[PARAMETER_COUNT];
    ZoneSettings settings;
    GeometryBuilder *shapes;
} DeviceDraft;

/* All zero is empty. */
typedef struct {
    DeviceDraft drafts[DEVICES_MAX];
    uint8_t count;
    uint32_t shape_count;
} DeviceBuilder;

void device_builder_clear(DeviceBuilder *builder);

/* Begins a device, to which the next three then apply. It needs at least one shape. */
bool device_builder_add(DeviceBuilder *builder, DeviceKind kind, const char *channel, double id,
                        Error *error);
bool device_builder_set(DeviceBuilder *builder, DeviceParameter parameter, double value,
                        Error *error);
/* For a zone. */
bool device_builder_tune(DeviceBuilder *builder, const char *name, double value, Error *error);
/* The convex hull of 1 to SHAPE_CORNERS_MAX points. */
bool device_builder_add_shape(DeviceBuilder *builder, const Vec2 *points, size_t count,
                              Error *error);

/* Call it once the level has its geometry, whose bounds it widens. Whatever the outcome, release
 * the level's devices with devices_destroy. */
bool device_builder_finish(DeviceBuilder *builder, Level *level, Error *error);
void devices_destroy(DeviceList *devices);
