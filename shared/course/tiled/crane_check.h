/* Warnings for a crane map. */
#pragma once

#include "shared/base/warnings.h"

#include <jansson.h>

/* Whether a layer has no tiles. */
bool crane_check_is_blank(const json_t *layer);
/* Adds an object to a list of what is ignored, by its id and its class or name. */
void crane_check_list_object(WarningList *ignored, const json_t *object);

/* A crane map without a box is the same quay. This warns of all that its layers hold. */
void crane_check_layers(const json_t *map, Warnings *warnings);
