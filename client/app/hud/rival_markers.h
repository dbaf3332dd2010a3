/* Markers at the window's edge for the nearest rivals who are out of view. */
#pragma once

#include "client/app/render/scene_renderer.h"

/* Call it after the panels, which they keep clear of. */
void rival_markers_draw(const Frame *frame, const SceneRenderer *renderer, const Scene *scene);
