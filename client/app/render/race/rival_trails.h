/* Keeps a trail for each rival in a race's Scene, from frame to frame. */
#pragma once

#include "client/app/render/trail.h"
#include "client/game/scene.h"

/* A crowd of more rivals than this leaves no trails, since they would hide the course. */
enum { RIVAL_TRAILS_MAX = 16 };

/* All zero has none. */
typedef struct {
    Trail trails[RIVAL_TRAILS_MAX]; /* in the order of the scene's rivals */
    uint16_t slots[RIVAL_TRAILS_MAX];
    int count;
} RivalTrails;

/* `seconds` have passed since the last call. */
void rival_trails_update(RivalTrails *trails, const Scene *scene, double seconds);
