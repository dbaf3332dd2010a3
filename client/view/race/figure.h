/* A racer as it looks: a round docker in a hard hat and a scarf. */
#pragma once

#include "client/view/gfx/frame.h"
#include "shared/sim/game.h"

typedef struct {
    Pose pose;
    Vec2 vel;
    double slack; /* metres of rope to spare */
    Colour colour;
    double opacity;
    bool bot;
} Figure;

/* With its rope, in the camera's space. */
void figure_draw(const Frame *frame, const Figure *figure);
