/* Reads hints from a Tiled map. */
#pragma once

#include "shared/course/hints.h"

#include <jansson.h>

/* An object of class "hint". */
bool tiled_hint_read(const json_t *object, Bounds area, Hints *hints, Error *error);

/* The map's properties hint_latch, hint_hoist and so on, which a crane shows. */
bool tiled_cues_read(const json_t *map, Hints *hints, Error *error);
bool tiled_is_cue(const char *property);
