/* The debug view, in the camera's space: ropes' control points and pivots, and the hook's fan. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/render/race/rope_animation.h"

void debug_draw(const Frame *frame, const Scene *scene, const RopeAnimations *ropes);
