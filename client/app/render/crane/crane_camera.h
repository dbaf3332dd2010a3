/* What the camera shows of a crane: the whole site, and a closer view near each landing. */
#pragma once

#include "client/app/gfx/camera.h"
#include "client/game/scene.h"

Framing crane_camera_framing(const Scene *scene);
/* For a window that is higher than it is wide. */
Framing crane_camera_upright_framing(const Scene *scene);
