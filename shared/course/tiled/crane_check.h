/* Warnings for a crane map. */
#pragma once

#include "shared/base/warnings.h"

#include <jansson.h>

/* A crane level is always the same quay. This warns of all that its map's layers hold. */
void crane_check_layers(const json_t *map, Warnings *warnings);
