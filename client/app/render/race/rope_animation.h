/* Rope animation: keeps a curve for every rope in a race's Scene, from frame to frame. */
#pragma once

#include "client/app/render/race/rope_curve.h"
#include "client/game/scene.h"

typedef struct {
    uint16_t slot;
    RopeCurve curve;
} RivalRope;

/* A team rope hangs in two parts while it bends round corners, and otherwise in the first alone. */
typedef struct {
    RopeCurve parts[2]; /* from the lower seat, and to the higher */
    double strain;      /* 0 when slack, and 1 once it has been taut for a moment */
    double taut_for;    /* seconds */
} TeamRopeCurves;

/* All zero has no ropes. A racer's curve runs from its latest pivot to its body. */
typedef struct {
    RopeCurve hooks[SEATS_MAX];
    TeamRopeCurves team[SEATS_MAX - 1];
    RopeCurve ties[TIES_MAX];
    RivalRope rivals[OTHERS_MAX]; /* in the order of the scene's */
    int rival_count;
} RopeAnimations;

/* `seconds` have passed since the last call. */
void rope_animations_update(RopeAnimations *ropes, const Scene *scene, double seconds);
