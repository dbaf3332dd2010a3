/* Draws ropes, in the camera's space. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/render/race/rope_animation.h"
#include "shared/sim/race/race.h"

/* A racer's rope, if it is live: hemp, a tendril or a tongue, by the kit. `rope` adds the parts
 * that are wrapped round corners, and may be NULL. */
void rope_draw(const Frame *frame, const RopeCurve *curve, const Rope *rope, Kit kit,
               double opacity);

/* Draws a rope as one thin line, so that a crowd stays readable. */
void rope_draw_plain(const Frame *frame, const RopeCurve *curve, Colour colour);

/* A team's rope, if it is live. It thins and pales under strain, and quivers after a jerk. */
void rope_draw_team(const Frame *frame, const TeamRopeCurves *curves, const TeamRope *rope);

/* `pinned`: its second end is a fixed point. */
void rope_draw_tie(const Frame *frame, const RopeCurve *curve, bool pinned);
