/* Markers at the window's edge for the nearest rivals who are out of view. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* Call it after the panels, which they keep clear of. `world` is the camera's space. */
void rival_markers_draw(const Frame *frame, Transform world, const Scene *scene);
