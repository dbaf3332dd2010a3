/* The spectator's overlay: the minimap, who is being watched, their gaps, and the keys. */
#pragma once

#include "client/app/spectate/spectator.h"
#include "client/game/time_gaps.h"

/* Draws nothing unless the spectator is watching. In the layout space. */
void spectator_hud_draw(Spectator *spectator, const Frame *frame, const TimeGaps *gaps);
