/* What only a spectator sees: the minimap, who is being watched, their gaps, and the keys. */
#pragma once

#include "client/view/spectate/gaps.h"
#include "client/view/spectate/spectator.h"

/* Draws nothing unless the spectator is watching. In the layout space. */
void overlay_draw(Spectator *spectator, const Frame *frame, const Gaps *gaps);
