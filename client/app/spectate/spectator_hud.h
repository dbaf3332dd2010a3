/* The spectator's overlay: the minimap, who is being watched, their gaps, and the keys. */
#pragma once

#include "client/app/spectate/spectator.h"
#include "client/game/time_gaps.h"

/* Draws nothing unless the spectator is watching. In the layout space. Returns what is left of
 * `foot`. `has_class` offers the key for the class view. */
Bounds spectator_hud_draw(Spectator *spectator, const Frame *frame, Bounds foot,
                          const TimeGaps *gaps, bool has_class);

/* Two parts of it, for a screen with controls of its own: the minimap, and who is being watched. */
void spectator_hud_draw_map(Spectator *spectator, const Frame *frame, Bounds foot);
void spectator_hud_describe(char *text, size_t size, const Spectator *spectator);
