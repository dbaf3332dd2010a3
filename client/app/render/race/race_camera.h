/* What the camera shows of a race. */
#pragma once

#include "client/app/gfx/camera.h"
#include "client/game/scene.h"

/* Leads the way that the racer is going, widens with speed, prefers open air to walls, and keeps
 * the next anchors in view. It centres on a team, and widens to hold it. It changes smoothly with
 * the racer's position and velocity. */
Framing race_camera_framing(const Scene *scene);
