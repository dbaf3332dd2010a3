/* Visual effects for game events: rings, debris, camera shake and squash. Each kind has its own
 * shape, so that none depends on colour alone. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/game_events.h"

enum { BURSTS_MAX = 32 };

typedef struct {
    GameEvent event;
    double began;
} Burst;

/* All zero is empty. What is drawn depends only on the latest events and on `now`. */
typedef struct {
    Burst bursts[BURSTS_MAX];
    uint32_t added;
    double now; /* the scene's time in seconds, which its owner advances */
} Effects;

void effects_add(Effects *effects, GameEvent event);

/* Draws in the camera's space, at `scale` times the usual size. Reduced motion leaves out the
 * debris. */
void effects_draw(const Frame *frame, const Effects *effects, double scale);

/* The camera shake's offset, in layout units. */
Vec2 effects_shake(const Effects *effects);
/* How much flatter a seat's racer is than at rest, as a share of its height. Negative is taller. */
double effects_squash(const Effects *effects, int seat);
