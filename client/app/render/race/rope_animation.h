/* Rope animation: keeps a curve for every rope in a race's Scene, from frame to frame. */
#pragma once

#include "client/app/render/race/rope_curve.h"
#include "client/game/scene.h"

typedef struct {
    uint16_t slot;
    RopeCurve curve;
} RivalRope;

/* All zero has no ropes. A racer's curve runs from its latest pivot to its body. */
typedef struct {
    RopeCurve focus;
    RopeCurve ties[TIES_MAX];
    RivalRope rivals[OTHERS_MAX]; /* in the order of the scene's */
    int rival_count;
} RopeAnimations;

/* `seconds` have passed since the last call. */
void rope_animations_update(RopeAnimations *ropes, const Scene *scene, double seconds);

/* Where the scene's focus is drawn. */
Vec2 rope_animations_focus_pos(const Scene *scene);
