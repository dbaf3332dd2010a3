/* A camera in the spectator's own hands. It never leaves `course`. */
#pragma once

#include "client/app/gfx/camera.h"

/* By that many metres. */
void free_camera_pan(Framing *framing, Vec2 by, Bounds course);
/* A `factor` above 1 comes closer. The place `fixed` keeps its position on screen. */
void free_camera_zoom(Framing *framing, double factor, Vec2 fixed, Bounds course);
