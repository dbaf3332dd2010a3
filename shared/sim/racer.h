/* The racer: a circle that runs, jumps and swings through a course. */
#pragma once

#include "shared/sim/fields.h"
#include "shared/sim/input.h"
#include "shared/sim/level.h"
#include "shared/sim/mover.h"
#include "shared/sim/progress.h"

#define RACER_RADIUS 0.5

/* Tick counters stop here. */
enum { LONG_AGO = UINT8_MAX };

typedef struct {
    Progress progress;
    Grappler body;
    Contacts contacts; /* of the last substep */
    Vec2 spawn;        /* where a respawn puts it */
    double swept;      /* radians swung on the taut rope since hooking */
    uint32_t respawns;
    uint8_t buttons;   /* held in the last tick */
    uint8_t air_ticks; /* since it stood on the ground */
    uint8_t jump_age;  /* ticks since a press of jump that has not been used */
    bool facing_left;
} Racer;

void racer_start(Racer *racer, const Level *level);
void racer_step(Racer *racer, Input input, const Level *level);
/* All but `progress`. */
void racer_fields(Racer *racer, const Level *level, Fields *fields);

bool racer_is_grounded(const Racer *racer);
