/* Auto-aim: the fan of directions in which the hook searches for a target. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Unit vectors, heaviest first, mirrored by the racer's facing. With an aim, the heaviest lies
 * along it. */
typedef struct {
    const Tuning *tuning;
    double turn;   /* degrees added to each angle */
    double mirror; /* -1 when facing left */
    uint8_t order[FAN_SIZE];
    int count;
} Fan;

Fan fan_create(const Racer *racer, Input input, const Tuning *tuning);
Vec2 fan_direction(const Fan *fan, int rank);
