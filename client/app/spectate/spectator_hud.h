/* The spectator's overlay: the minimap, who is being watched, their gaps, and the keys. */
#pragma once

#include "client/app/spectate/spectator.h"
#include "client/game/time_gaps.h"

/* Draws nothing unless the spectator is watching. In the layout space. Returns what is left of
 * `foot`. `has_class` offers the key for the class view. */
Bounds spectator_hud_draw(Spectator *spectator, const Frame *frame, Bounds foot,
                          const TimeGaps *gaps, bool has_class);
/* Only the minimap and who is being watched, for a screen that has controls of its own. */
void spectator_hud_draw_brief(Spectator *spectator, const Frame *frame, Bounds foot);
