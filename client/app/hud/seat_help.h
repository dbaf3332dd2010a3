/* The controls of each player at one machine, a line for each. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/input/seat_controls.h"
#include "shared/sim/level.h"

/* "Player 2", or the lever that the seat has in a crane. */
const char *seat_help_title(const Level *level, int seat);

double seat_help_height(const Seating *seating);
/* Draws from the top of `box`, and leaves out what does not fit. */
void seat_help_draw(const Frame *frame, Bounds box, const SeatControls *controls,
                    const Level *level);
/* Draws them in a panel at the bottom of `foot`. Returns what is left of `foot`. */
Bounds seat_help_draw_panel(const Frame *frame, Bounds foot, const SeatControls *controls,
                            const Level *level);
