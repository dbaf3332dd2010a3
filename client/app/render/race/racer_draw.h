/* Draws a racer: a round docker in a hard hat and a scarf. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/game.h"

typedef struct {
    Pose pose;
    Vec2 vel;
    Vec2 up; /* the way that its hat points */
    Colour colour;
    double opacity;
    double squash; /* the share of its height that it has lost; its feet stay put */
    bool bot;
    bool braced; /* its boots are planted wide */
    bool down;   /* its eyes are crosses */
} Figure;

/* Where the hat wants to point. `wall` is the side that the figure clings to, as in WallGrip. */
Vec2 racer_draw_up(const Figure *figure, const Tuning *tuning, int wall);
/* On a rope that is steered along its swing, the figure turns to face its travel. */
void racer_draw_face_travel(Figure *figure, const Tuning *tuning);

/* In the camera's space. */
void racer_draw(const Frame *frame, const Figure *figure);
