/* Moments as they look: rings, debris, a shaken camera and a squashed racer. Each kind has a shape
 * of its own, so none is told by its colour alone. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/game_events.h"

enum { BURSTS_MAX = 16 };

typedef struct {
    GameEvent event;
    double began;
} Burst;

/* All zero has none. The picture is a function of the latest moments and of `now` alone. */
typedef struct {
    Burst bursts[BURSTS_MAX];
    uint32_t added;
    double now; /* the scene's time in seconds, which its owner advances */
} Effects;

void effects_add(Effects *effects, GameEvent event);

/* In the camera's space. With reduced motion, nothing flies. */
void effects_draw(const Frame *frame, const Effects *effects);

/* How far the picture is knocked aside, in layout units. */
Vec2 effects_shake(const Effects *effects);
/* How much flatter the racer is than at rest, as a share of its height. Negative is taller. */
double effects_squash(const Effects *effects);
