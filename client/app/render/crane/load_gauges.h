/* The gauges and the coach's words, which ride above the load, where the operator is looking. */
#pragma once

#include "client/app/render/game_renderer.h"

/* In the camera's space. The panel stands on the point `above`. */
void load_gauges_draw(const Frame *frame, const Scene *scene, Vec2 above, bool coach);
