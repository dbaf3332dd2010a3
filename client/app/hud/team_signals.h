/* The signals that a team gives without typing: the "3, 2, 1" and the "look here" ping. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/base/text.h"
#include "shared/sim/input.h"

typedef struct {
    char sender[NAME_SIZE];
    Colour colour;
    Vec2 pos;     /* in the world */
    double until; /* on the frame's clock */
    bool heard;
} Ping;

/* All zero shows nothing. */
typedef struct {
    Ping pings[SEATS_MAX]; /* each seat's latest */
    char counter[NAME_SIZE]; /* who began the count; empty if nobody has */
    double go_tick;          /* the room tick at which it ends */
    int number;              /* the last that was sounded */
} TeamSignals;

void team_signals_ping(TeamSignals *signals, int seat, const char *sender, Colour colour, Vec2 pos,
                       double now);
void team_signals_count(TeamSignals *signals, const char *sender, double go_tick);

/* Draws and sounds them. `world` is the camera's space, and `tick` the player's own clock. */
void team_signals_draw(TeamSignals *signals, const Frame *frame, Transform world, double tick);
