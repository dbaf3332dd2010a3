/* Draws a racer: a round docker with a hat, a scarf and long arms. Its boots and its sides are at
 * the edge of the body that collides. Its head is above that, and ducks under a ceiling. */
#pragma once

#include "client/app/gfx/frame.h"
#include "protocol/codec/room_messages.h"
#include "shared/sim/game.h"

/* Metres from the centre of a racer to above the tallest hat. */
#define FIGURE_TOP 1.35

typedef struct {
    Pose pose;
    Vec2 vel;
    Vec2 up; /* the way that its hat points */
    Colour colour;
    double opacity;
    double squash; /* the share of its height that it has lost; its feet stay put */
    double duck;   /* the same, but it gets no wider */
    bool bot;
    bool braced; /* its boots are planted wide */
    bool down;   /* its eyes are crosses */
    bool plain;  /* one of a crowd, drawn without the small details */
    Hat hat;
    Kit kit;
    Emote emote;
    int pips;     /* on its bib: its seat in a team, from 1; or 0 */
    Colour scarf; /* all zero: red */
} Figure;

/* The colour of a player's body. `own`: they are the one who is looking. */
Colour racer_colour(const PlayerInfo *who, bool own);

/* Where the hat wants to point. `wall` is the side that the figure clings to, as in WallGrip. */
Vec2 racer_draw_up(const Figure *figure, const Tuning *tuning, int wall);
/* On a rope that is steered along its swing, the figure turns to face its travel. */
void racer_draw_face_travel(Figure *figure, const Tuning *tuning);

/* Sets `duck`, so that the head stays under a ceiling. `up` must have been set. */
void racer_draw_duck(Figure *figure, const Geometry *geometry);

/* In the camera's space. */
void racer_draw(const Frame *frame, const Figure *figure);

/* A player who stands still, for a menu or a podium. */
typedef struct {
    const PlayerInfo *who;
    bool own, facing_left;
    Emote emote;
    Kit kit;
} Portrait;

/* In the canvas's current space, whichever way is up. `height` is from `feet` to above the hat. */
void racer_draw_standing(const Frame *frame, Vec2 feet, double height, Portrait portrait);
