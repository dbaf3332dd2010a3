/* Lists what a crane's map holds to no effect, for a warning. */
#pragma once

#include "shared/base/warnings.h"

#include <jansson.h>

/* Adds nothing for a layer without tiles. */
void crane_ignored_add_tiles(WarningList *ignored, const json_t *layer);
/* By its id, and its class or name. */
void crane_ignored_add_object(WarningList *ignored, const json_t *object);

/* A crane map without a box is the same quay. This warns of all that its layers hold. */
void crane_ignored_warn_of_all(const json_t *map, Warnings *warnings);
