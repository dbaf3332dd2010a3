/* The solver's heuristic: a grid of distances to the finish, through the gates still due and round
 * obstacles. It says which way to go, not how. It knows portals, and of gravity only that a course
 * with springs or updraughts is best climbed by them. */
#pragma once

#include "shared/sim/level.h"

typedef struct DistanceField DistanceField;

/* `level` must outlive it. Memory is bounded, however large the course. It asks `keep_going`
 * many times a second, and returns NULL if that says no. */
DistanceField *distance_field_create(const Level *level, Roles obstacles,
                                     bool (*keep_going)(void *context), void *context);
void distance_field_destroy(DistanceField *field);

/* The field itself goes round shut doors, or by way of their plates and switches. This gives the
 * one that goes straight through the groups of doors (door_groups.h) that are open in `states`. */
const DistanceField *distance_field_for(const DistanceField *field, const DeviceStates *states);

/* Whether some gate is certainly walled off from the start. */
bool distance_field_is_walled_off(const DistanceField *field);

/* Metres to the finish from `pos`, with `stage` checkpoints passed. */
double distance_field_distance(const DistanceField *field, uint32_t stage, Vec2 pos);
