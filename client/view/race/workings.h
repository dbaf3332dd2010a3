/* The debug view, in the camera's space: ropes' control points and pivots, and the hook's fan. */
#pragma once

#include "client/view/gfx/frame.h"
#include "client/view/race/rigging.h"

void workings_draw(const Frame *frame, const Scene *scene, const Rigging *rigging);
