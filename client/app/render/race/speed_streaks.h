/* Streaks in the air, which make top speed look fast. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* Draws in the camera's space. There are none at a low speed, or with reduced motion. */
void speed_streaks_draw(const Frame *frame, const Scene *scene);
