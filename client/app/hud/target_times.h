/* The times to beat, and how the player is doing against them. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/time_trial.h"

/* Best, record and the next medal, in a panel whose top edge has its middle at `top`. */
Bounds target_times_draw(const Frame *frame, Vec2 top, const TimeTrial *trial, const Board *board,
                         bool ghosts_shown);
/* What of that concerns a spectator. */
Bounds target_times_draw_record(const Frame *frame, Vec2 top, const Board *board);
/* Under the clock, for as long as it shows a split. The scene must have a focus. */
void target_times_draw_gaps(const Frame *frame, double top, const TimeTrial *trial,
                            const Scene *scene);
/* The player's latest finish, if any: its medal, and where it is saved. `heat_place` is 0 outside a
 * heat. */
void target_times_draw_finish(const Frame *frame, double top, const TimeTrial *trial,
                              const Board *board, uint32_t heat_place);
