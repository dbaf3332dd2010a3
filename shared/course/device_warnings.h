/* Finds devices that cannot do what their maker meant. */
#pragma once

#include "shared/course/device_builder.h"

/* `level` is the one that `builder` has finished. */
void devices_warn(const DeviceBuilder *builder, const Level *level, Warnings *warnings);
