/* The crane's panels, in the layout space: the same for operator, spectator and replay. */
#pragma once

#include "client/app/render/game_renderer.h"
#include "shared/sim/crane/instruments.h"

/* The colour for the current swing: teal if it would land cleanly, shading to red. */
Colour crane_hud_swing_colour(const Instruments *dial);

void crane_hud_draw(const Frame *frame, const Scene *scene, const RenderState *render_state);
