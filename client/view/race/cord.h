/* How ropes look, in the camera's space. */
#pragma once

#include "client/view/gfx/frame.h"
#include "client/view/race/curve.h"
#include "shared/sim/racer.h"

/* A racer's rope, if it is live: hemp, a tendril or a tongue, by the kit. `rope` adds the parts
 * that are wrapped round corners, and may be NULL. */
void cord_draw(const Frame *frame, const Curve *curve, const Rope *rope, Kit kit, double opacity);

/* The same as one thin line, of which a crowd makes no thicket. */
void cord_draw_plain(const Frame *frame, const Curve *curve, Colour colour);

/* `pinned`: its second end is a fixed point. */
void cord_draw_tie(const Frame *frame, const Curve *curve, bool pinned);
