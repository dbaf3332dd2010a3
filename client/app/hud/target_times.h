/* The times to beat, and how the player is doing against them. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/time_trial.h"

/* Draws the personal best, the record and the next medal, in a panel centred below `top`. */
Bounds target_times_draw(const Frame *frame, Vec2 top, const TimeTrial *trial, const Board *board,
                         bool ghosts_shown);
/* Draws only the record, for a spectator. */
Bounds target_times_draw_record(const Frame *frame, Vec2 top, const Board *board);
/* Draws the personal best and par, for a game without a server. */
Bounds target_times_draw_offline(const Frame *frame, Vec2 top, const TimeTrial *trial,
                                 uint32_t par_ms);
/* The latest finish in a line: its time and medal, and how it compares with the personal best. */
void target_times_describe_finish(char *out, size_t size, const TimeTrial *trial, uint32_t par_ms);
/* Draws the gaps under the run timer while that shows a split. The scene must have a focus. */
void target_times_draw_gaps(const Frame *frame, double top, const TimeTrial *trial,
                            const Scene *scene);
/* Draws the player's latest finish, if any, with its medal and where it is saved. `heat_place` is 0
 * outside a heat. */
void target_times_draw_finish(const Frame *frame, double top, const TimeTrial *trial,
                              const Board *board, uint32_t heat_place);
