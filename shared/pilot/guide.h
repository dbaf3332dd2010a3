/* How far it is from anywhere to the finish, through the gates still due and round solids and
 * hazards. It knows nothing of gravity: it says which way to go, not how. */
#pragma once

#include "shared/sim/geometry.h"

typedef struct Guide Guide;

/* `geometry` must outlive it. Memory is bounded, however large the course. It asks `keep_going`
 * many times a second, and returns NULL if that says no. */
Guide *guide_create(const Geometry *geometry, bool (*keep_going)(void *context), void *context);
void guide_destroy(Guide *guide);

/* Whether some gate is certainly walled off from the start. */
bool guide_is_walled_off(const Guide *guide);

/* Metres to the finish from `pos`, with `stage` checkpoints passed. */
double guide_distance(const Guide *guide, uint32_t stage, Vec2 pos);
