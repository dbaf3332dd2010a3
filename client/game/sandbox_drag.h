/* The sandbox's hand, which drags things about between ticks. Solids stop whatever it holds. */
#pragma once

#include "shared/sim/race/racer.h"

typedef enum { DRAG_NOTHING, DRAG_RACER, DRAG_PROP, DRAG_HOOK, DRAG_TIE } DragKind;

/* All zero holds nothing. */
typedef struct {
    DragKind kind;
    uint8_t index; /* of the prop, or of the tie whose fixed end it is */
} Drag;

/* The thing nearest to `point`, if one is within easy reach. */
Drag drag_at(const Racer *racer, const Level *level, Vec2 point);

/* A circle round what is held. Its radius is 0 if there is nothing, or it has gone. */
typedef struct {
    Vec2 centre;
    double radius;
} DragOutline;
DragOutline drag_outline(Drag drag, const Racer *racer, const Level *level);

/* Before each tick. */
void drag_pull(Drag drag, Racer *racer, const Level *level, Vec2 target);
