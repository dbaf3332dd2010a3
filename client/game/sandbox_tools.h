/* The sandbox's tools: changing the kit, and dragging things about between ticks. */
#pragma once

#include "client/game/local_run.h"

/* The built-in course that the sandbox is played on. */
#define SANDBOX_NAME "sandbox"

/* Gives `course`, which must not be in use yet, the next race kit, and readies the run to go on in
 * it. Everything stays where it is, but the racer lets go. */
bool sandbox_next_kit(Course *course, LocalRun *run, Error *error);

typedef enum { DRAG_NOTHING, DRAG_RACER, DRAG_PROP, DRAG_HOOK, DRAG_TIE } DragKind;

/* All zero holds nothing. */
typedef struct {
    DragKind kind;
    uint8_t index; /* of the prop, or of the tie whose fixed end it is */
} Drag;

/* The thing nearest to `point`, if one is within easy reach. */
Drag drag_at(const Race *race, const Level *level, Vec2 point);

/* A circle round what is held. Its radius is 0 if there is nothing, or it has gone. */
typedef struct {
    Vec2 centre;
    double radius;
} DragOutline;
DragOutline drag_outline(Drag drag, const Race *race, const Level *level);

/* Pulls what is held towards `target`, until a solid stops it. Call it before each tick. */
void drag_pull(Drag drag, Race *race, const Level *level, Vec2 target);
