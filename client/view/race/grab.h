/* The sandbox's hand, which drags things about between ticks. Solids stop whatever it holds. */
#pragma once

#include "shared/sim/racer.h"

typedef enum { GRAB_NOTHING, GRAB_RACER, GRAB_PROP, GRAB_HOOK, GRAB_TIE } GrabKind;

/* All zero holds nothing. */
typedef struct {
    GrabKind kind;
    uint8_t index; /* of the prop, or of the tie whose fixed end it is */
} Grab;

/* The thing nearest to `point`, if one is within easy reach. */
Grab grab_at(const Racer *racer, const Level *level, Vec2 point);

/* A circle round what is held. Its radius is 0 if there is nothing, or it has gone. */
typedef struct {
    Vec2 centre;
    double radius;
} Outline;
Outline grab_outline(Grab grab, const Racer *racer, const Level *level);

/* Before each tick. */
void grab_pull(Grab grab, Racer *racer, const Level *level, Vec2 target);
