/* The walk through a Tiled map's layers, which gives each object its role. */
#pragma once

#include "shared/files/geometry_builder.h"

#include <jansson.h>

/* An error names the layer and the object. Release the result with geometry_destroy. */
bool tiled_layers_read(const json_t *map, double tile_width, Geometry *geometry, Error *error);
