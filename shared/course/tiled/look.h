/* Reads the properties that make a course's look and its credits. A bad one is only warned of. */
#pragma once

#include "shared/base/warnings.h"
#include "shared/course/credits.h"
#include "shared/course/look.h"
#include "shared/course/tiled/outline.h"

bool tiled_is_look_property(const char *name);
bool tiled_is_credit_property(const char *name);

void tiled_credits_read(const json_t *map, Credits *credits);

/* The map's place, difficulty and featured move. */
void tiled_look_read(const json_t *map, Look *look, Warnings *warnings);

/* An object's material, if it names one. */
void tiled_material_read(const json_t *object, const Outline *outline, Look *look,
                         Warnings *warnings);
