/* Reads a Tiled object as a device: its channel, its parameters and its shapes. */
#pragma once

#include "shared/course/device_builder.h"
#include "shared/course/tiled/outline.h"

/* The name of its channel, which is a word or a number. All devices that have none share "". NULL
 * if the property is of another type. */
const char *tiled_channel(const json_t *object, char digits[CHANNEL_NAME_SIZE]);

/* `object` holds the properties, and may be a tile layer. */
bool tiled_device_read(const json_t *object, DeviceKind kind, const Outline *outline,
                       DeviceBuilder *builder, Warnings *warnings, Error *error);
