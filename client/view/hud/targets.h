/* The times to beat, and how the player is doing against them. */
#pragma once

#include "client/view/gfx/frame.h"
#include "client/view/records/chase.h"

/* Best, record and the next medal, in a panel whose top edge has its middle at `top`. */
Bounds targets_draw(const Frame *frame, Vec2 top, const Chase *chase, const Board *board,
                    bool ghosts_shown);
/* What of that concerns a spectator. */
Bounds targets_draw_record(const Frame *frame, Vec2 top, const Board *board);
/* Under the clock, for as long as it shows a split. The scene must have a focus. */
void targets_draw_gaps(const Frame *frame, double top, const Chase *chase, const Scene *scene);
/* The player's latest finish, if any: its medal, and where it is saved. `heat_place` is 0 outside a
 * heat. */
void targets_draw_finish(const Frame *frame, double top, const Chase *chase, const Board *board,
                         uint32_t heat_place);
