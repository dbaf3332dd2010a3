/* The crane's panels, in the layout space: the same for operator, spectator and replay. */
#pragma once

#include "client/app/render/game_renderer.h"
#include "shared/sim/crane/instruments.h"

/* The colour for the current swing: teal if it would land cleanly, shading to red. */
Colour crane_hud_swing_colour(const Instruments *dial);

/* Where the dial of the swing is. */
Bounds crane_hud_dial_bounds(const Frame *frame);

void crane_hud_draw(const Frame *frame, const Scene *scene, const RenderState *render_state);
