/* Every rope in a race's Scene, from one frame to the next. */
#pragma once

#include "client/net/scene.h"
#include "client/view/race/curve.h"

typedef struct {
    uint16_t slot;
    Curve curve;
} RivalRope;

/* All zero has no ropes. A racer's curve runs from its latest pivot to its body. */
typedef struct {
    Curve focus;
    Curve ties[TIES_MAX];
    RivalRope rivals[OTHERS_MAX]; /* in the order of the scene's */
    int rival_count;
} Rigging;

/* `seconds` have passed since the last call. */
void rigging_follow(Rigging *rigging, const Scene *scene, double seconds);

/* Where the scene's focus is drawn. */
Vec2 focus_position(const Scene *scene);
